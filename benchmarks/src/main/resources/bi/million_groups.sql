-- The sizes of orders: a million and a half groups, in the order in which they are stored.
SELECT lines, count(*) AS orders, avg(worth) AS mean_worth
FROM (SELECT l_orderkey, count(*) AS lines, sum(l_extendedprice) AS worth FROM lineitem
      WHERE l_quantity <= 47 GROUP BY l_orderkey) AS sizes
GROUP BY lines
ORDER BY lines
