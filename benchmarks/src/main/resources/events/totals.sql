-- Several plain totals.
SELECT sum(scroll_depth), count(*), avg(screen_width), sum(bytes_sent) FROM events
