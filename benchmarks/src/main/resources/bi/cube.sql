-- Every subtotal of three attributes.
SELECT l_returnflag, l_shipmode, l_shipinstruct, count(*) AS lines, sum(l_quantity) AS units
FROM lineitem
WHERE l_shipdate >= DATE '1994-01-01'
GROUP BY CUBE (l_returnflag, l_shipmode, l_shipinstruct)
ORDER BY 1, 2, 3
