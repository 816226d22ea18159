SELECT supp_nation_n_name, cust_nation_n_name, extract(YEAR FROM l_shipdate), sum(l_extendedprice * (1 - l_discount))
FROM sales
WHERE (supp_nation_n_name = 'FRANCE' AND cust_nation_n_name = 'GERMANY'
    OR supp_nation_n_name = 'GERMANY' AND cust_nation_n_name = 'FRANCE')
  AND l_shipdate BETWEEN DATE '1995-01-01' AND DATE '1996-12-31'
GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
