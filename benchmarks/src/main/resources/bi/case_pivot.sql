-- A pivot table.
SELECT l_shipinstruct,
       sum(CASE WHEN l_shipmode IN ('AIR', 'REG AIR') THEN l_extendedprice ELSE 0 END) AS by_air,
       sum(CASE WHEN l_shipmode = 'SHIP' THEN l_extendedprice ELSE 0 END) AS by_sea,
       sum(CASE WHEN l_shipmode IN ('TRUCK', 'RAIL') THEN l_extendedprice ELSE 0 END) AS by_land,
       count(CASE WHEN l_returnflag = 'R' THEN 1 END) AS returned
FROM lineitem
WHERE l_shipdate >= DATE '1993-01-01'
GROUP BY l_shipinstruct
ORDER BY l_shipinstruct
