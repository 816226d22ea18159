-- A needle in a column without order or index.
SELECT event_time, session_id, url
FROM events
WHERE visitor_id = 5715306481986817959
