package dev.asterism.benchmarks.suite;

import java.util.List;

/** SSB declared as one star, and queries on it that need no dimension. */
public final class FlatSsb {
    private static final String STAR = "ssb_flat";

    public static final List<String> DECLARATION = List.of(
            "DROP STAR SCHEMA IF EXISTS " + STAR,
            "CREATE STAR SCHEMA " + STAR + " ON lineorder (JOIN customer ON lo_custkey = c_custkey,"
                    + " JOIN part ON lo_partkey = p_partkey, JOIN supplier ON lo_suppkey = s_suppkey,"
                    + " JOIN date ON lo_orderdate = d_datekey)");

    private FlatSsb() {}

    public static List<Query> factQueries() {
        return List.of(
                new Query("total", "SELECT SUM(lo_revenue), COUNT(*) FROM " + STAR),
                new Query(
                        "filter",
                        "SELECT SUM(lo_extendedprice * lo_discount) FROM " + STAR
                                + " WHERE lo_quantity < 25 AND lo_discount BETWEEN 1 AND 3"),
                new Query("group", "SELECT lo_shipmode, SUM(lo_revenue) FROM " + STAR + " GROUP BY lo_shipmode"),
                new Query("keys", "SELECT lo_suppkey, MAX(lo_tax) FROM " + STAR + " GROUP BY lo_suppkey"));
    }

    /** The same query on the fact table alone. */
    public static String onFactTable(String sql) {
        return sql.replace(STAR, "lineorder");
    }
}
