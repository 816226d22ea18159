-- Customers by segment, with those who have placed no large order.
SELECT c_mktsegment, count(*) AS pairs, count(o_orderkey) AS orders, sum(o_totalprice) AS total
FROM customer LEFT JOIN orders ON o_custkey = c_custkey AND o_orderdate >= DATE '1996-01-01' AND o_totalprice > 100000
GROUP BY c_mktsegment
ORDER BY c_mktsegment
