-- A search inside long texts.
SELECT count(*) FROM events WHERE url LIKE '%garden%'
