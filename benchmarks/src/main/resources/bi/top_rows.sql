-- The first page of a sorted table.
SELECT l_orderkey, l_linenumber, l_extendedprice, l_shipdate, l_shipmode, l_comment
FROM lineitem
WHERE l_shipdate >= DATE '1993-01-01'
ORDER BY l_extendedprice DESC, l_orderkey, l_linenumber
LIMIT 100
