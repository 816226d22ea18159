package dev.asterism.benchmarks.command;

import dev.asterism.benchmarks.suite.FlatSsb;
import dev.asterism.benchmarks.suite.Query;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Times SSB for a role under a policy on the supplier, beside an admin who writes that filter out. Neither sends a text twice. */
final class PolicyRace {
    private static final String REGIONS = "s_region IN ('AMERICA', 'ASIA', 'EUROPE')";
    private static final String POINT = "SELECT c_name FROM customer WHERE c_custkey = ?";
    private static final int POINTS = 20_000;

    private final Connection manager;
    private final Connection admin;
    private final int runs;
    private final Turns turns;
    private int texts;

    PolicyRace(Connection manager, Connection admin, int runs, PrintWriter out) {
        this.manager = manager;
        this.admin = admin;
        this.runs = runs;
        this.turns = new Turns(out);
    }

    /** Returns whether every answer agreed. It leaves no role or policy in the database. */
    boolean run(List<Query> queries) throws SQLException {
        execute(admin, FlatSsb.DECLARATION);
        execute(
                admin,
                List.of(
                        "CREATE ROLE manager",
                        "GRANT SELECT ON ALL TABLES IN SCHEMA public TO manager",
                        "ALTER TABLE supplier ENABLE ROW LEVEL SECURITY",
                        "CREATE POLICY regions ON supplier TO manager USING (" + REGIONS + ")"));
        try {
            execute(manager, List.of("SET ROLE manager", "SET app.region = 'ASIA'"));
            turns.printHeading();
            for (Query query : queries) {
                if (query.sql().contains("s_suppkey")) {
                    compare(query.name(), query.sql(), REGIONS);
                }
            }
            Turns.execute(admin, "ALTER POLICY regions ON supplier USING (s_region = current_setting('app.region'))");
            for (Query query : FlatSsb.factQueries()) {
                compare("flat star, by a setting: " + query.name(), query.sql(), "s_region = 'ASIA'");
            }
            turns.compare(
                    POINTS + " point queries",
                    runs,
                    () -> points(manager),
                    () -> points(admin),
                    "the same for an admin");
        } finally {
            execute(
                    admin,
                    List.of(
                            "ALTER TABLE supplier DISABLE ROW LEVEL SECURITY",
                            "DROP OWNED BY manager",
                            "DROP ROLE manager"));
        }
        return turns.printVerdict();
    }

    private void compare(String label, String sql, String filter) throws SQLException {
        String written = sql.contains("WHERE")
                ? sql.replaceFirst("WHERE", "WHERE " + filter + " AND")
                : sql.replaceFirst("FROM \\w+", "$0 WHERE " + filter);
        turns.expectSame(manager, sql, admin, written);
        turns.compare(label, runs, () -> read(manager, sql), () -> read(admin, written), "the filter written out");
    }

    private void read(Connection connection, String sql) throws SQLException {
        Reading.of(connection, "/* " + texts++ + " */ " + sql);
    }

    private static void points(Connection connection) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(POINT)) {
            for (int point = 0; point < POINTS; point++) {
                statement.setInt(1, 1 + point % 100);
                try (ResultSet row = statement.executeQuery()) {
                    if (!row.next()) {
                        throw new SQLException("a customer is missing");
                    }
                }
            }
        }
    }

    private static void execute(Connection connection, List<String> statements) throws SQLException {
        for (String sql : statements) {
            Turns.execute(connection, sql);
        }
    }
}
