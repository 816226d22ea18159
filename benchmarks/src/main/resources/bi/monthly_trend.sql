-- A time series, and its share of weekends.
SELECT CAST(date_trunc('month', l_shipdate) AS DATE) AS mon, sum(l_extendedprice) AS revenue,
       count(*) FILTER (WHERE extract(DOW FROM l_shipdate) IN (0, 6)) AS at_weekends
FROM lineitem
WHERE l_shipdate >= DATE '1998-06-01' - INTERVAL '5' YEAR
GROUP BY 1
ORDER BY 1
