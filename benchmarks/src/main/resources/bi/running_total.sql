-- Daily revenue, with its running total and a moving average.
SELECT l_shipdate, sum(revenue) OVER (ORDER BY l_shipdate) AS so_far,
       avg(revenue) OVER (ORDER BY l_shipdate ROWS BETWEEN 6 PRECEDING AND CURRENT ROW) AS weekly_mean
FROM (SELECT l_shipdate, sum(l_extendedprice * (1 - l_discount)) AS revenue FROM lineitem
      WHERE l_shipdate >= DATE '1994-01-01' GROUP BY l_shipdate) AS days
ORDER BY l_shipdate
