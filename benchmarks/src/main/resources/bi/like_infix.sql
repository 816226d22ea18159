-- A search in free text.
SELECT l_shipmode, count(*) AS lines
FROM lineitem
WHERE l_comment LIKE '%ironic%dep%' AND l_quantity >= 5
GROUP BY l_shipmode
ORDER BY l_shipmode
