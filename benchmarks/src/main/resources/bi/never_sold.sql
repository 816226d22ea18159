-- Parts that nobody shipped in a quarter.
SELECT p_brand, count(*) AS idle
FROM part LEFT JOIN lineitem ON l_partkey = p_partkey AND l_shipdate BETWEEN DATE '1997-01-01' AND DATE '1997-03-31'
WHERE l_orderkey IS NULL
GROUP BY p_brand
ORDER BY p_brand
