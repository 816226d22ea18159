-- A distinct count of long texts.
SELECT count(DISTINCT url) FROM events
