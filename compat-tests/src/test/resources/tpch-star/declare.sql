ALTER TABLE region ADD PRIMARY KEY (r_regionkey);
ALTER TABLE nation ADD PRIMARY KEY (n_nationkey), ADD FOREIGN KEY (n_regionkey) REFERENCES region;
ALTER TABLE customer ADD PRIMARY KEY (c_custkey), ADD FOREIGN KEY (c_nationkey) REFERENCES nation;
ALTER TABLE supplier ADD PRIMARY KEY (s_suppkey), ADD FOREIGN KEY (s_nationkey) REFERENCES nation;
ALTER TABLE part ADD PRIMARY KEY (p_partkey);
ALTER TABLE orders ADD PRIMARY KEY (o_orderkey), ADD FOREIGN KEY (o_custkey) REFERENCES customer;
ALTER TABLE partsupp ADD PRIMARY KEY (ps_partkey, ps_suppkey),
  ADD FOREIGN KEY (ps_partkey) REFERENCES part, ADD FOREIGN KEY (ps_suppkey) REFERENCES supplier;
ALTER TABLE lineitem ADD FOREIGN KEY (l_orderkey) REFERENCES orders,
  ADD FOREIGN KEY (l_partkey, l_suppkey) REFERENCES partsupp;
CREATE STAR SCHEMA sales ON lineitem (
  JOIN orders ON l_orderkey = o_orderkey,
  JOIN customer ON o_custkey = c_custkey,
  JOIN nation AS cust_nation ON c_nationkey = cust_nation.n_nationkey,
  JOIN region AS cust_region ON cust_nation.n_regionkey = cust_region.r_regionkey,
  JOIN partsupp ON l_partkey = ps_partkey AND l_suppkey = ps_suppkey,
  JOIN part ON ps_partkey = p_partkey,
  JOIN supplier ON ps_suppkey = s_suppkey,
  JOIN nation AS supp_nation ON s_nationkey = supp_nation.n_nationkey,
  JOIN region AS supp_region ON supp_nation.n_regionkey = supp_region.r_regionkey);
