-- The latest rows, with three text columns.
SELECT event_time, visitor_id, url, referrer, title
FROM events
ORDER BY event_time DESC, event_id
LIMIT 20
