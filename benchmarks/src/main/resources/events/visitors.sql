-- A distinct count of sparse 64-bit keys.
SELECT count(DISTINCT visitor_id) FROM events
