SELECT supp_nation_n_name, extract(YEAR FROM o_orderdate),
  sum(l_extendedprice * (1 - l_discount) - ps_supplycost * l_quantity)
FROM sales
WHERE p_name LIKE '%green%'
GROUP BY 1, 2 ORDER BY 1, 2 DESC
