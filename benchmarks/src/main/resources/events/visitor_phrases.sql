-- Very many groups of an integer, a part of the time and a text.
SELECT visitor_id, extract(minute FROM event_time) AS in_minute, search_phrase, count(*) AS hits
FROM events
GROUP BY 1, 2, 3
ORDER BY hits DESC
LIMIT 10
