-- Revenue of parts picked by patterns.
SELECT p_container, sum(l_extendedprice * (1 - l_discount)) AS revenue
FROM lineitem JOIN part ON p_partkey = l_partkey
WHERE (p_name LIKE '%rose%' OR lower(p_type) LIKE 'promo%tin') AND p_size <= 40
GROUP BY p_container
ORDER BY revenue DESC
