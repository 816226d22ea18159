-- Very many groups of one integer.
SELECT visitor_id, count(*) AS hits
FROM events
GROUP BY visitor_id
ORDER BY hits DESC
LIMIT 10
