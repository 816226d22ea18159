-- A few groups.
SELECT campaign_id, count(*) AS hits, sum(revenue)
FROM events
WHERE campaign_id > 2
GROUP BY campaign_id
ORDER BY hits DESC
