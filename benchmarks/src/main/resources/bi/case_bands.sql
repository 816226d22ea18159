-- A histogram with named bands.
SELECT CASE WHEN l_extendedprice < 10000 THEN 'small' WHEN l_extendedprice < 40000 THEN 'medium'
            WHEN l_extendedprice < 80000 THEN 'large' ELSE 'huge' END AS band,
       count(*) AS lines, avg(l_discount) AS mean_discount
FROM lineitem
WHERE l_shipdate < DATE '1998-01-01'
GROUP BY 1
ORDER BY 1
