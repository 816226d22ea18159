-- The top rows by a text.
SELECT search_phrase, event_time
FROM events
WHERE search_phrase IS NOT NULL
ORDER BY search_phrase, event_time
LIMIT 10
