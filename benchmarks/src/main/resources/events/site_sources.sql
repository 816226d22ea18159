-- One site's ways from referrer to page.
SELECT channel, CASE WHEN campaign_id IS NULL THEN referrer END AS source, url, count(*) AS hits
FROM events
WHERE site_id = 4 AND event_date >= DATE '2024-03-05'
GROUP BY 1, 2, 3
ORDER BY hits DESC
LIMIT 10
