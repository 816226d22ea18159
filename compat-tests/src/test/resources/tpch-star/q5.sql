SELECT supp_nation_n_name, sum(l_extendedprice * (1 - l_discount))
FROM sales
WHERE c_nationkey = s_nationkey AND supp_region_r_name = 'ASIA'
  AND o_orderdate >= DATE '1994-01-01' AND o_orderdate < DATE '1995-01-01'
GROUP BY 1 ORDER BY 2 DESC
