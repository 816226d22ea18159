-- The top rows by a column without order.
SELECT load_ms, event_time, url, title
FROM events
WHERE status = 200
ORDER BY load_ms DESC, event_id
LIMIT 25
