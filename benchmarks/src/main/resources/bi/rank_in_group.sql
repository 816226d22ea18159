-- The three largest orders of each clerk.
SELECT o_clerk, place, o_orderkey, o_totalprice
FROM (SELECT o_clerk, o_orderkey, o_totalprice,
             row_number() OVER (PARTITION BY o_clerk ORDER BY o_totalprice DESC, o_orderkey) AS place
      FROM orders WHERE o_orderdate >= DATE '1993-01-01') AS ranked
WHERE place <= 3
ORDER BY o_clerk, place
