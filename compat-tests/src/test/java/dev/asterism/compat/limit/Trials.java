package dev.asterism.compat.limit;

import static dev.asterism.compat.jdbc.Sql.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.*;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Large statements on one connection, for a JVM with little heap and stack. It ends with status 1 if one goes wrong. */
final class Trials {
    private final Connection connection;

    private interface Attempt {
        String answer(int size) throws SQLException;
    }

    private Trials(Connection connection) {
        this.connection = connection;
    }

    public static void main(String[] arguments) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:asterism:mem:")) {
            run(
                    connection,
                    "CREATE TABLE t (a INTEGER PRIMARY KEY, s VARCHAR)",
                    "INSERT INTO t VALUES (1, 'x'), (2, 'y')");
            Trials trials = new Trials(connection);
            switch (arguments[0]) {
                case "limits" -> trials.limits();
                case "large" -> trials.large();
                default -> trials.beyondTheHeap();
            }
        }
    }

    private void limits() throws SQLException {
        limit(16_000_000, "54000", "characters", "1", n -> ask("SELECT 1" + " ".repeat(n - 8)));
        // The query is a level too.
        limit(
                4_000,
                "54001",
                "levels of nesting",
                "3999",
                n -> ask("SELECT a" + " + a".repeat(n - 2) + " FROM t WHERE a = 1"));
        limit(
                4_000,
                "54001",
                "levels of nesting",
                "1",
                n -> ask("SELECT " + "(".repeat(n - 2) + "1" + ")".repeat(n - 2)));
        limit(
                200,
                "54001",
                "nested queries",
                "1",
                n -> ask("SELECT * FROM (".repeat(n - 1) + "SELECT 1" + ") q".repeat(n - 1)));
        limit(
                400,
                "54001",
                "tables in one FROM",
                "2",
                n -> ask("SELECT count(*) FROM t " + list(n - 1, " ", "LEFT JOIN t t# ON t#.a = t.a")));
        limit(
                1_000,
                "54001",
                "subqueries",
                "2",
                n -> ask("SELECT greatest(" + list(n, ", ", "(SELECT max(a) FROM t)") + ")"));
        limit(
                1_000,
                "54001",
                "WITH queries",
                "999",
                n -> ask("WITH w0 (a) AS (SELECT 0), "
                        + IntStream.range(1, n)
                                .mapToObj(i -> "w%d (a) AS (SELECT a + 1 FROM w%d)".formatted(i, i - 1))
                                .collect(Collectors.joining(", "))
                        + " SELECT a FROM w" + (n - 1)));
        limit(
                25_000,
                "54001",
                "queries and tables",
                "24998",
                n -> ask("SELECT count(*) FROM (" + list(n - 2, " UNION ALL ", "SELECT 1") + ") u"));
        limit(
                4_096,
                "54001",
                "grouping sets",
                "4096",
                n -> ask("SELECT count(*) FROM (SELECT 1 FROM t WHERE a = 1 GROUP BY GROUPING SETS ("
                        + "(), ".repeat(n - 1) + "(a))) g"));
        limit(
                65_536,
                "54001",
                "repetitions",
                "true",
                n -> ask("SELECT (a IN (" + list((n + 1) / 2, ", ", "#")
                        + ")) BETWEEN FALSE AND TRUE FROM t WHERE a = 1"));
        limit(
                4_096,
                "54011",
                "columns",
                "4095",
                n -> ask("SELECT c4095 FROM (SELECT " + list(n, ", ", "# AS c#") + ") w"));
        limit(4_096, "54011", "columns", "0", n -> {
            run(connection, "CREATE TABLE w" + n + " (" + list(n, ", ", "c# INTEGER") + ")");
            return ask("SELECT count(*) FROM w" + n);
        });
        limit(
                200_000,
                "54000",
                "IN list",
                "2",
                n -> ask("SELECT count(*) FROM t WHERE a IN (" + list(n, ",", "#") + ")"));
        limit(
                200_000,
                "54000",
                "parameters",
                "2",
                n -> ask(
                        "SELECT count(*) FROM t WHERE a IN (" + list(n, ",", "?") + ")",
                        IntStream.range(0, n).boxed().toArray()));
        limit(
                32 << 20,
                "54000",
                "bytes in a value",
                "33554432",
                n -> ask("SELECT length(?)", new Object[] {new byte[n]}));
    }

    private void large() throws SQLException {
        expect("1", "SELECT count(*) FROM t WHERE s NOT IN ('x', " + list(100_000, ", ", "'v#'") + ")");
        expect("1", "SELECT count(*) FROM t WHERE " + list(10_000, " OR ", "(a > # AND s = 'y')"));
        expect("2", "SELECT count(*) FROM t WHERE " + list(10_000, " AND ", "a > -#"));
        expect("49995000", "SELECT sum(n) FROM (VALUES " + list(10_000, ", ", "(#, 'v#')") + ") v (n, s)");
        expect("3", "SELECT sum(CASE " + list(10_000, " ", "WHEN a = # THEN #") + " END) FROM t");
        expect("2000", "SELECT length(" + list(2_000, " || ", "s") + ") FROM t WHERE a = 1");
        expect("2", "SELECT count(*) FROM (" + list(2_000, " UNION ALL ", "SELECT s FROM t WHERE a = #") + ") u");
        run(
                connection,
                "CREATE TABLE wide (" + list(1_000, ", ", "c# INTEGER") + ")",
                "INSERT INTO wide VALUES (" + list(1_000, ", ", "#") + ")",
                "UPDATE wide SET " + list(1_000, ", ", "c# = c# + 1"),
                "CREATE VIEW total AS SELECT " + list(1_000, " + ", "c#") + " AS n FROM wide");
        expect("500500", "SELECT n FROM total");
        // The second run finds a cached plan, which needs as deep a stack.
        expect("500500", "SELECT n FROM total");
        expect("500500", "SELECT " + list(1_000, " + ", "c#") + " FROM wide GROUP BY " + list(1_000, ", ", "c#"));
        for (int table = 0; table < 5_000; table++) {
            run(connection, "CREATE TABLE m" + table + " (id INTEGER PRIMARY KEY)");
        }
        run(connection, "INSERT INTO m4999 VALUES (7)", "CHECKPOINT");
        expect("7", "SELECT id FROM m4999");
        expect(
                "5000",
                "SELECT count(*) FROM information_schema.columns WHERE table_name LIKE 'm%' AND column_name = 'id'");
    }

    /** Statements within the limits that this heap cannot plan. */
    private void beyondTheHeap() throws SQLException {
        run(connection, "CREATE TABLE wide (" + list(4_000, ", ", "c# INTEGER") + ")");
        for (String sql : List.of(
                "SELECT 1 FROM t WHERE a IN (" + list(200_000, ",", "#") + ")",
                "VALUES " + list(400_000, ",", "(1,2)"),
                "SELECT 1 FROM t WHERE " + list(100_000, " OR ", "a<#"),
                list(5_000, " UNION ALL ", "SELECT * FROM wide"),
                "SELECT 1 FROM " + list(100, ", ", "wide w#"))) {
            assertFails("53200", () -> ask(sql)).hasMessageContaining("planning");
            expect("2", "SELECT count(*) FROM t");
        }
    }

    private void limit(int most, String state, String name, String answer, Attempt attempt) throws SQLException {
        assertThat(attempt.answer(most)).as(name).isEqualTo(answer);
        assertFails(state, () -> attempt.answer(most + 1))
                .hasMessageContainingAll(name, String.format(Locale.ROOT, "%,d", most));
        expect("2", "SELECT count(*) FROM t");
    }

    private void expect(String answer, String sql) throws SQLException {
        assertThat(ask(sql)).as("%.60s", sql).isEqualTo(answer);
    }

    private String ask(String sql, Object... parameters) throws SQLException {
        // The last line of the output tells where a JVM ended.
        System.out.printf("%.50s%n", sql);
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            return String.join("\n", rows(statement.executeQuery()));
        }
    }

    /** So many copies of an item, each with its number in the place of {@code #}. */
    static String list(int count, String separator, String item) {
        return IntStream.range(0, count)
                .mapToObj(i -> item.replace("#", Integer.toString(i)))
                .collect(Collectors.joining(separator));
    }
}
