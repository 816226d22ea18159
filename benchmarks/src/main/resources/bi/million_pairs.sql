-- The best of about a million and a half scattered pairs of part and year.
SELECT l_partkey, extract(YEAR FROM l_shipdate) AS yr, sum(l_quantity) AS units
FROM lineitem
WHERE l_shipdate >= DATE '1992-02-01'
GROUP BY 1, 2
ORDER BY units DESC, l_partkey, yr
LIMIT 50
