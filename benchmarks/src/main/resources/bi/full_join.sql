-- Customers won, kept and lost between two years.
SELECT CASE WHEN earlier.customer IS NULL THEN 'won' WHEN later.customer IS NULL THEN 'lost' ELSE 'kept' END AS fate,
       count(*) AS customers, sum(coalesce(later.spent, 0) - coalesce(earlier.spent, 0)) AS growth
FROM (SELECT o_custkey AS customer, sum(o_totalprice) AS spent FROM orders
      WHERE o_orderdate BETWEEN DATE '1995-01-01' AND DATE '1995-12-31' GROUP BY o_custkey) AS earlier
FULL JOIN (SELECT o_custkey AS customer, sum(o_totalprice) AS spent FROM orders
      WHERE o_orderdate BETWEEN DATE '1996-01-01' AND DATE '1996-12-31' GROUP BY o_custkey) AS later
  ON earlier.customer = later.customer
GROUP BY 1
ORDER BY 1
