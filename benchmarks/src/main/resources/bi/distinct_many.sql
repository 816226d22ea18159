-- Several distinct counts at once.
SELECT l_shipmode, count(DISTINCT l_orderkey) AS orders, count(DISTINCT l_partkey) AS parts,
       count(DISTINCT l_suppkey) AS suppliers, sum(l_quantity) AS units
FROM lineitem
WHERE l_shipdate >= DATE '1995-01-01'
GROUP BY l_shipmode
ORDER BY l_shipmode
