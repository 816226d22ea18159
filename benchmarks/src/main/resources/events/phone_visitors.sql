-- Distinct visitors by two short texts.
SELECT os, phone_model, count(DISTINCT visitor_id) AS visitors
FROM events
WHERE phone_model IS NOT NULL
GROUP BY os, phone_model
ORDER BY visitors DESC
LIMIT 10
