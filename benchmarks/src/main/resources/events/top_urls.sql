-- The commonest of millions of long texts.
SELECT url, count(*) AS hits
FROM events
GROUP BY url
ORDER BY hits DESC
LIMIT 10
