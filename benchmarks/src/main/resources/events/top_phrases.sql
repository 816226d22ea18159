-- The commonest searches.
SELECT search_phrase, count(*) AS hits
FROM events
WHERE search_phrase IS NOT NULL
GROUP BY search_phrase
ORDER BY hits DESC
LIMIT 10
