-- The days between a customer's orders.
SELECT o_orderpriority, avg(gap) AS mean_gap, max(gap) AS longest_gap
FROM (SELECT o_orderpriority,
             o_orderdate - lag(o_orderdate) OVER (PARTITION BY o_custkey ORDER BY o_orderdate, o_orderkey) AS gap
      FROM orders WHERE o_orderdate >= DATE '1993-01-01') AS gaps
GROUP BY o_orderpriority
ORDER BY o_orderpriority
