-- A chart of two days.
SELECT date_trunc('minute', event_time) AS at_minute, count(*), count(*) FILTER (WHERE is_mobile)
FROM events
WHERE event_date BETWEEN DATE '2024-03-14' AND DATE '2024-03-15'
GROUP BY 1
ORDER BY 1
