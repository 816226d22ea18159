-- The extent of the whole table.
SELECT count(*), min(event_time), max(event_time), max(load_ms) FROM events
