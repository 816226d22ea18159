SELECT c_custkey, c_name, sum(l_extendedprice * (1 - l_discount)), c_acctbal, cust_nation_n_name, c_address, c_phone,
  c_comment
FROM sales
WHERE l_returnflag = 'R' AND o_orderdate >= DATE '1993-10-01' AND o_orderdate < DATE '1994-01-01'
GROUP BY 1, 2, 4, 5, 6, 7, 8 ORDER BY 3 DESC LIMIT 20
