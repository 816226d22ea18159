-- A count under a filter that few rows pass.
SELECT count(*) FROM events WHERE campaign_id > 3
