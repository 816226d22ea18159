-- Active customers by year and priority.
SELECT extract(YEAR FROM o_orderdate) AS yr, o_orderpriority, count(DISTINCT o_custkey) AS buyers
FROM orders
WHERE o_orderdate >= DATE '1993-01-01'
GROUP BY 1, 2
ORDER BY 1, 2
