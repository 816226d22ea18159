-- A distinct count for each of 3,000 regions.
SELECT region_id, count(DISTINCT visitor_id) AS visitors
FROM events
GROUP BY region_id
ORDER BY visitors DESC
LIMIT 10
