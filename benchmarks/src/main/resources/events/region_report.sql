-- A distinct count among other aggregates.
SELECT region_id, count(*) AS hits, sum(revenue), avg(screen_width), count(DISTINCT visitor_id)
FROM events
GROUP BY region_id
ORDER BY hits DESC
LIMIT 10
