-- Revenue by place and year, with subtotals.
SELECT r_name, n_name, extract(YEAR FROM l_shipdate) AS yr, sum(l_extendedprice * (1 - l_discount)) AS revenue
FROM lineitem JOIN supplier ON s_suppkey = l_suppkey JOIN nation ON n_nationkey = s_nationkey
     JOIN region ON r_regionkey = n_regionkey
WHERE l_shipdate >= DATE '1993-01-01'
GROUP BY ROLLUP (r_name, n_name, extract(YEAR FROM l_shipdate))
ORDER BY 1, 2, 3
