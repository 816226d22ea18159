-- As many groups as rows.
SELECT event_id, client_ip, count(*) AS hits, sum(scroll_depth), avg(screen_width)
FROM events
GROUP BY event_id, client_ip
ORDER BY hits DESC, event_id
LIMIT 10
