-- A function of long texts, for groups that are large enough.
SELECT site_id, avg(length(url)) AS mean_length, count(*)
FROM events
GROUP BY site_id
HAVING count(*) > 1000
ORDER BY mean_length DESC
LIMIT 25
