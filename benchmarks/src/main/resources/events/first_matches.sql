-- Every column of the first rows that a search finds.
SELECT * FROM events WHERE url LIKE '%garden%' ORDER BY event_time, event_id LIMIT 10
