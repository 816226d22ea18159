-- A later page of one site's report for a week.
SELECT title, count(*) AS hits
FROM events
WHERE site_id = 4 AND event_date BETWEEN DATE '2024-03-11' AND DATE '2024-03-17' AND NOT is_robot
GROUP BY title
ORDER BY hits DESC, title
LIMIT 10 OFFSET 100
