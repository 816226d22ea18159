-- A distinct count of a column that is mostly NULL.
SELECT count(DISTINCT search_phrase) FROM events
