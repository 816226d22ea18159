-- A distinct count for each of many texts.
SELECT search_phrase, count(DISTINCT visitor_id) AS visitors
FROM events
WHERE search_phrase IS NOT NULL
GROUP BY search_phrase
ORDER BY visitors DESC
LIMIT 10
