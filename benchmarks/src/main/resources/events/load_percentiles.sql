-- A percentile for each of 30 groups.
SELECT country, percentile_cont(0.95) WITHIN GROUP (ORDER BY load_ms)
FROM events
GROUP BY country
ORDER BY country
