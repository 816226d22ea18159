-- Deliveries that came more than three months after their order.
SELECT o_orderpriority, count(*) AS lines, avg(l_receiptdate - o_orderdate) AS mean_days,
       max(l_receiptdate - l_commitdate) AS worst_delay
FROM lineitem JOIN orders ON o_orderkey = l_orderkey
WHERE l_receiptdate > o_orderdate + INTERVAL '3' MONTH AND o_orderdate BETWEEN DATE '1994-01-01' AND DATE '1996-12-31'
GROUP BY o_orderpriority
ORDER BY o_orderpriority
