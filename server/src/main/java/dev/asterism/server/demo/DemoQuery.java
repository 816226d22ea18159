package dev.asterism.server.demo;

import java.util.List;

/** A question about the demo's star, and the SQL that answers it. */
record DemoQuery(String question, String sql) {
    static final List<DemoQuery> ALL = List.of(
            new DemoQuery("What did deep discounts on small orders cost in 1996?", """
                    SELECT COUNT(*) AS order_lines, SUM(lo_extendedprice - lo_revenue) AS given_away
                    FROM lineorder JOIN date ON lo_orderdate = d_datekey
                    WHERE d_year = 1996 AND lo_discount >= 8 AND lo_quantity < 10"""),
            new DemoQuery("Which of one category's brands sell best from European suppliers?", """
                    SELECT p_brand1 AS brand, SUM(lo_revenue) AS revenue
                    FROM lineorder JOIN part ON lo_partkey = p_partkey JOIN supplier ON lo_suppkey = s_suppkey
                    WHERE p_category = 'MFGR#31' AND s_region = 'EUROPE'
                    GROUP BY brand ORDER BY revenue DESC LIMIT 5"""),
            new DemoQuery("How did the profit on Asian goods sold in America move?", """
                    SELECT d_year AS year, SUM(lo_revenue - lo_supplycost) AS profit
                    FROM lineorder JOIN date ON lo_orderdate = d_datekey
                      JOIN customer ON lo_custkey = c_custkey JOIN supplier ON lo_suppkey = s_suppkey
                    WHERE c_region = 'AMERICA' AND s_region = 'ASIA' AND d_year BETWEEN 1994 AND 1997
                    GROUP BY d_year ORDER BY d_year"""));
}
