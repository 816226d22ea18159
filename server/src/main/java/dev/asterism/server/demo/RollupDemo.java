package dev.asterism.server.demo;

import dev.asterism.jdbc.error.SqlErrors;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;

/** Shows that a rollup answers a query that does not name it, and that it stays exact when rows change. */
record RollupDemo(Statement statement, PrintWriter out) {
    private static final String ROLLUP = """
            CREATE MATERIALIZED VIEW IF NOT EXISTS monthly_sales AS
            SELECT d_year, d_yearmonthnum, c_region, s_region, COUNT(*) AS order_lines, SUM(lo_revenue) AS revenue
            FROM sales GROUP BY d_year, d_yearmonthnum, c_region, s_region""";

    private static final String QUERY = """
            SELECT c_region, COUNT(*) AS order_lines, SUM(lo_revenue) AS revenue
            FROM sales WHERE d_year >= 1995 GROUP BY c_region ORDER BY c_region""";

    private static final List<String> CHANGES = List.of(
            "DELETE FROM lineorder WHERE lo_orderkey <= 500",
            "UPDATE lineorder SET lo_revenue = lo_revenue * 2 WHERE lo_orderkey <= 1000",
            "UPDATE customer SET c_region = 'ANTARCTICA' WHERE c_custkey = 1");

    /** The rollup stays, and the changes are rolled back. */
    void show() throws SQLException {
        out.printf("%n== With a rollup: these times are of a summary that was computed ahead ==%n");
        out.printf("%n-- A rollup keeps totals of the star.%n");
        run(ROLLUP);
        out.printf("%n-- A query does not name it, and is answered from it.%n%s;%n", QUERY);
        compare();

        out.printf("%n-- Facts and a dimension change. Nothing is refreshed before the same query runs again.%n");
        run("BEGIN");
        for (String change : CHANGES) {
            run(change);
        }
        compare();
        out.println();
        run("ROLLBACK");
    }

    private void run(String sql) throws SQLException {
        long rows = statement.executeLargeUpdate(sql);
        out.println(sql + (CHANGES.contains(sql) ? String.format(Locale.ROOT, ";  -- %,d changed", rows) : ";"));
    }

    private void compare() throws SQLException {
        statement.execute("SET rollups = on");
        Timing quick = Timing.of(statement, QUERY);
        boolean used = Timing.rows(statement, "EXPLAIN " + QUERY).stream()
                .anyMatch(line -> line.get(0).contains("Answered from rollup"));
        quick.print(out, used ? " with the rollup" : ", though no rollup was used");
        statement.execute("SET rollups = off");
        Timing plain = Timing.of(statement, QUERY);
        if (!plain.rows().equals(quick.rows())) {
            throw SqlErrors.of(SqlErrors.INTERNAL_ERROR, "the rollup's answer differs from that of the tables");
        }
        out.printf(
                Locale.ROOT,
                "%.1f ms with SET rollups = off, which gives exactly the same rows%n",
                plain.medianMillis());
    }
}
