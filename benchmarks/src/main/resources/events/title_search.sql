-- Two searches, and the least of long texts.
SELECT search_phrase, min(url), min(title), count(*) AS hits, count(DISTINCT visitor_id)
FROM events
WHERE title ILIKE '%garden%' AND url NOT LIKE '%utm_source%' AND search_phrase IS NOT NULL
GROUP BY search_phrase
ORDER BY hits DESC
LIMIT 10
