-- A leader board.
SELECT c_name, n_name, count(*) AS orders, sum(o_totalprice) AS spent
FROM orders JOIN customer ON c_custkey = o_custkey JOIN nation ON n_nationkey = c_nationkey
WHERE o_orderdate >= DATE '1994-01-01'
GROUP BY c_name, n_name
ORDER BY spent DESC, c_name
LIMIT 25
