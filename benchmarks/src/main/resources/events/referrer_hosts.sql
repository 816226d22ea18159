-- Groups by a part of a URL that a pattern captures.
SELECT regexp_replace(referrer, '^https?://(?:www\.)?([^/?]+).*$', '\1') AS host, count(*) AS hits, min(referrer)
FROM events
WHERE referrer IS NOT NULL
GROUP BY 1
ORDER BY hits DESC
LIMIT 25
