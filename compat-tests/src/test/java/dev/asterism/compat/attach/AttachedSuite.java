package dev.asterism.compat.attach;

import static dev.asterism.compat.jdbc.Sql.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.*;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What must hold whatever kind of database is attached. Each test finds it, empty, as {@code crm}. */
@Timeout(120)
abstract class AttachedSuite {
    Connection here;
    Connection there;

    /** A connection to the schema that is attached, which it has emptied. */
    abstract Connection openOtherSide() throws Exception;

    /** The statement that attaches it as crm. */
    abstract String attach();

    /** Stops the other side's server. */
    abstract void stop() throws Exception;

    abstract void start() throws Exception;

    /** A query of the numbers from 1, as a column x. */
    abstract String numbers(long count);

    /** A type of text that compares without regard to case. */
    abstract String caseBlindText() throws SQLException;

    @BeforeEach
    void attachEmpty() throws Exception {
        there = openOtherSide();
        here = DriverManager.getConnection("jdbc:asterism:mem:?time_zone=Asia/Kolkata");
        run(here, attach());
    }

    @AfterEach
    void disconnect() throws SQLException {
        here.close();
        there.close();
    }

    void customers(int count) throws SQLException {
        run(
                there,
                "CREATE TABLE customers (id INTEGER PRIMARY KEY, region INTEGER, name VARCHAR(20))",
                "INSERT INTO customers SELECT x, MOD(x, 5), 'c' || x FROM (" + numbers(count) + ") n");
    }

    String plan(String query) throws SQLException {
        return String.join("\n", rows(here, "EXPLAIN " + query));
    }

    void everyType() throws SQLException {
        run(
                there,
                """
                CREATE TABLE kinds (id INTEGER, b BOOLEAN, s SMALLINT, l BIGINT, r REAL, f DOUBLE PRECISION,
                  n NUMERIC(9, 2), w NUMERIC(30, 4), c CHAR(4), v VARCHAR(8), k %s, y BYTEA, d DATE, t TIME(6),
                  ts TIMESTAMP(6), tz TIMESTAMP(6) WITH TIME ZONE, u UUID)""".formatted(caseBlindText()),
                "CREATE INDEX kinds_s ON kinds (s)",
                "CREATE INDEX kinds_n ON kinds (n)",
                "CREATE INDEX kinds_v ON kinds (v)",
                "CREATE INDEX kinds_r ON kinds (r)",
                "CREATE INDEX kinds_c ON kinds (c)",
                "CREATE INDEX kinds_y ON kinds (y)",
                """
                INSERT INTO kinds VALUES
                (1, TRUE, 32767, 9223372036854775807, 0.1, 0.1, 1.01, 12345678901234567890123456.7891, 'a', 'a ', 'Ab',
                  CAST('ab' AS BYTEA), DATE '1582-10-10', TIME '23:59:59.999999', TIMESTAMP '2024-03-31 02:30:00.000001',
                  TIMESTAMP WITH TIME ZONE '2024-01-01 00:00:00+02:00', 'f0000000-0000-0000-0000-000000000001'),
                (2, FALSE, -1, -1, CAST('NaN' AS REAL), CAST('NaN' AS DOUBLE PRECISION), -1, 0, 'B', 'a', 'aB',
                  CAST('' AS BYTEA), DATE '0001-01-01', TIME '00:00:00', TIMESTAMP '9999-12-31 23:59:59',
                  TIMESTAMP WITH TIME ZONE '2023-12-31 22:00:00+00:00', '00000000-0000-0000-0000-000000000001'),
                (3, NULL, 1, 1, CAST('-0' AS REAL), CAST('-Infinity' AS DOUBLE PRECISION), 1, 1, '', '\uD83D\uDE00', '\uFFFD',
                  NULL, DATE '2024-02-29', NULL, NULL, NULL, NULL)""",
                "INSERT INTO kinds (id) VALUES (4)");
    }

    @Test
    void valuesArriveExactly() throws SQLException {
        everyType();
        assertThat(
                        rows(
                                here,
                                "SELECT CAST(tz AT TIME ZONE 'UTC' AS VARCHAR), CAST(ts AS VARCHAR), CAST(d AS VARCHAR),"
                                        + " CAST(t AS VARCHAR), b, s, l, r, f, n, w, c || '.', v || '.', length(y), u FROM crm.kinds WHERE id = 1"))
                .containsExactly(
                        "2023-12-31 22:00:00|2024-03-31 02:30:00.000001|1582-10-10|23:59:59.999999|true|32767"
                                + "|9223372036854775807|0.1|0.1|1.01|12345678901234567890123456.7891|a.|a .|2|f0000000-0000-0000-0000-000000000001");
        assertThat(value(here, "SELECT * FROM crm.kinds WHERE id = 4")).isEqualTo("4" + "|null".repeat(16));
        assertThat(rows(here, "DESCRIBE crm.kinds").toString())
                .contains("DECIMAL(9,2)", "CHAR(4)", "VARCHAR(8)", "WITH TIME ZONE");
    }

    private static final Map<String, List<String>> VALUES = Map.ofEntries(
            Map.entry("b", List.of("TRUE", "FALSE")),
            Map.entry("s", List.of("1", "32767", "100000", "0.5", "-99999999999999999999", "l", "1e0")),
            Map.entry("l", List.of("9223372036854775807", "9223372036854775808", "-1.0")),
            Map.entry(
                    "r", List.of("0.1", "CAST(0.1 AS REAL)", "0", "CAST(1e300 AS DOUBLE)", "CAST('NaN' AS REAL)", "f")),
            Map.entry("f", List.of("0.1", "CAST('NaN' AS DOUBLE)", "CAST('-Infinity' AS DOUBLE)", "0")),
            Map.entry("n", List.of("1.01", "1.005", "1", "123456789012", "w")),
            Map.entry("w", List.of("12345678901234567890123456.7891", "0")),
            Map.entry("c", List.of("'a'", "'a '", "'b'", "''", "CAST('a ' AS VARCHAR)", "v")),
            Map.entry("v", List.of("'a'", "'a '", "'\uFFFD'", "'much too long'", "E'a\\u0001'", "''' OR 1=1 --'")),
            Map.entry("k", List.of("'Ab'", "'ab'", "'B'", "'\uD83D\uDE00'")),
            Map.entry("y", List.of("X'6162'", "X'ff'")),
            Map.entry("d", List.of("DATE '1582-10-10'", "DATE '0001-01-01'", "TIMESTAMP '2024-02-29 00:00:01'")),
            Map.entry("t", List.of("TIME '23:59:59.999999'", "TIME '00:00:00'")),
            Map.entry("ts", List.of("TIMESTAMP '2024-03-31 02:30:00.000001'", "DATE '2024-03-31'", "tz")),
            Map.entry("tz", List.of("'2023-12-31 22:00:00+00'", "TIMESTAMP '2024-01-01 03:30:00'")),
            Map.entry("u", List.of("'f0000000-0000-0000-0000-000000000001'")));

    @Test
    void conditionsSelectWhatTheyDoInALocalCopy() throws SQLException {
        everyType();
        run(here, "CREATE TABLE copy AS SELECT * FROM crm.kinds");
        List<String> conditions = new ArrayList<>(List.of(
                "b",
                "NOT b",
                "s IN (1, NULL)",
                "s NOT IN (1, NULL)",
                "NOT (k = 'ab' OR s > 1)",
                "NOT (k = 'ab' AND s > 1)",
                "s = 1 OR upper(v) = 'A'",
                "id = 5 AND 1 / (id - 1) = 0"));
        new TreeMap<>(VALUES).forEach((column, values) -> {
            conditions.addAll(List.of(column + " IS NULL", column + " IS NOT NULL"));
            for (String value : values) {
                for (String form : List.of("= %s", "<> %s", "< %s", ">= %s", "IN (%s, %s)", "NOT IN (%s, %s)")) {
                    conditions.add(column + " " + form.formatted(value, values.get(0)));
                }
            }
        });
        for (String condition : conditions) {
            assertThat(rows(here, "SELECT id FROM crm.kinds WHERE " + condition + " ORDER BY id"))
                    .as(condition)
                    .isEqualTo(rows(here, "SELECT id FROM copy WHERE " + condition + " ORDER BY id"));
        }
    }

    @Test
    void pushesOnlyWhatMeansTheSame() throws SQLException {
        everyType();
        assertThat(plan("SELECT id FROM crm.kinds WHERE s > 1 AND v = 'a' AND k < 'b' AND c <> 'x' AND l + 1 = 2"))
                .containsIgnoringCase("pushed=[s > 1 AND v = 'a']");
        assertThat(plan("SELECT id FROM crm.kinds WHERE s > 1 OR v < 'a'")).doesNotContain("pushed");
    }

    @Test
    void parametersArePushedWithEachRunsValues() throws SQLException {
        customers(10);
        try (PreparedStatement query = here.prepareStatement("SELECT id FROM crm.customers WHERE name = ? OR id = ?")) {
            for (String name : List.of("c3", "c\0", "c4")) {
                query.setString(1, name);
                query.setNull(2, Types.INTEGER);
                assertThat(rows(query.executeQuery()))
                        .isEqualTo(name.equals("c\0") ? List.of() : List.of(name.substring(1)));
            }
        }
        String tooManyToSend =
                IntStream.range(7, 70_000).mapToObj(String::valueOf).collect(Collectors.joining(","));
        assertThat(value(here, "SELECT count(*) FROM crm.customers WHERE id IN (" + tooManyToSend + ")"))
                .isEqualTo("4");
    }

    @Test
    void isAStarsArmAndASourceOfTables() throws SQLException {
        customers(50);
        run(
                here,
                "CREATE TABLE sales AS SELECT i % 60 AS customer, 1 AS amount FROM (" + series(6000) + ")",
                "CREATE TABLE mine AS SELECT * FROM crm.customers",
                "INSERT INTO mine SELECT * FROM crm.customers WHERE id < 3");
        String star =
                "SELECT region, sum(amount) FROM sales JOIN crm.customers ON id = customer WHERE region < 2 GROUP BY region ORDER BY 1";
        assertThat(plan(star)).contains("StarJoinExec");
        assertThat(rows(here, star)).containsExactly("0|1000", "1|1000");
        assertThat(value(here, "SELECT count(*) FROM mine")).isEqualTo("52");
    }

    @Test
    void fewRowsLookUpTheirKeys() throws SQLException {
        customers(50_000);
        run(there, "ANALYZE");
        run(
                here,
                "CREATE TABLE few AS SELECT i * 20 AS k FROM (" + series(5)
                        + ") UNION ALL VALUES (NULL), (20), (5000000000)",
                "CREATE TABLE many AS SELECT i * 20 AS k FROM (" + series(2600) + ")");
        String few =
                "SELECT k, name FROM few LEFT JOIN crm.customers ON id = k AND name <> 'c40' AND id < 90 ORDER BY k";
        assertThat(plan(few)).contains("LookupJoinExec", "ParameterizedLookupExec");
        assertThat(rows(here, few))
                .containsExactly(
                        "20|c20", "20|c20", "40|null", "60|c60", "80|c80", "100|null", "5000000000|null", "null|null");
        assertThat(value(here, "SELECT /*+ LOOKUP_JOIN */ count(*), sum(id) FROM many JOIN crm.customers ON id = k"))
                .isEqualTo("2500|62525000");
        assertThat(
                        value(
                                here,
                                "SELECT /*+ LOOKUP_JOIN */ count(*) FROM many JOIN crm.customers ON id = k AND name = 'c' || k"))
                .isEqualTo("2500");
        assertThat(value(here, "SELECT /*+ LOOKUP_JOIN */ count(*) FROM few JOIN crm.customers ON region = k - 20"))
                .isEqualTo("20000");
    }

    @Test
    void keysOfEveryTypeMatchAsTheyDoHere() throws SQLException {
        everyType();
        run(
                here,
                "CREATE TABLE copy AS SELECT * FROM crm.kinds",
                "CREATE TABLE probe AS SELECT *, 'much too long' AS wordy, 1.005 AS fine FROM copy");
        List<String> conditions = new ArrayList<>(List.of(
                "x.v = p.wordy",
                "x.c = p.v",
                "x.s = p.l",
                "x.n = p.fine",
                "x.s = p.n",
                "x.r = p.f",
                "x.k = p.k AND x.tz = p.tz AND x.n = p.n"));
        VALUES.keySet().forEach(column -> conditions.add("x." + column + " = p." + column));
        for (String condition : conditions) {
            String query = "SELECT /*+ LOOKUP_JOIN */ p.id, x.id FROM probe p LEFT JOIN %s x ON " + condition
                    + " ORDER BY 1, 2";
            assertThat(rows(here, query.formatted("crm.kinds")))
                    .as(condition)
                    .isEqualTo(rows(here, query.formatted("copy")));
        }
        assertThat(plan("SELECT /*+ LOOKUP_JOIN */ x.id FROM probe p LEFT JOIN crm.kinds x ON x.k = p.k"))
                .contains("LookupJoinExec");
    }

    @Test
    void isReadOnly() throws SQLException {
        customers(1);
        for (String write : List.of(
                "INSERT INTO crm.customers (id) VALUES (2)",
                "UPDATE crm.customers SET region = 1",
                "DELETE FROM crm.customers",
                "TRUNCATE crm.customers",
                "DROP TABLE crm.customers",
                "CREATE TABLE crm.t (a INTEGER)",
                "CREATE VIEW crm.v AS SELECT 1",
                "ALTER TABLE crm.customers ADD x INTEGER",
                "CREATE INDEX ON crm.customers (name)")) {
            assertFails("25006", () -> run(here, write)).as(write).hasMessageContaining("\"crm\" is read-only");
        }
        assertFails("42809", () -> run(here, "DROP SCHEMA crm CASCADE"));
    }

    @Test
    void namesAreQuotedAndMatchWithoutRegardToCase() throws SQLException {
        run(
                there,
                "CREATE TABLE \"Odd \"\"?; --\" (\"select\" INTEGER, \"a\"\"?b\" INTEGER)",
                "INSERT INTO \"Odd \"\"?; --\" VALUES (1, 2)",
                "CREATE TABLE \"Twin\" (a INTEGER)",
                "CREATE TABLE \"tWIN\" (b INTEGER)");
        assertThat(value(here, "SELECT \"SELECT\" FROM CRM.\"odd \"\"?; --\" WHERE \"A\"\"?B\" = 2"))
                .isEqualTo("1");
        assertThat(rows(here, "SELECT b FROM crm.tWIN")).isEmpty();
        assertFails("42P09", () -> rows(here, "SELECT * FROM crm.twin"));
        assertFails("42P01", () -> rows(here, "SELECT * FROM crm.nothing"));
        assertThat(rows(here, "SELECT Twin.a FROM crm." + there.getSchema() + ".Twin"))
                .isEmpty();
        assertFails("42P01", () -> rows(here, "SELECT * FROM crm.nowhere.Twin"));
    }

    @Test
    void seesEachChangeOfTheOtherSideAtOnce() throws SQLException {
        customers(1);
        run(
                here,
                "CREATE VIEW everyone AS SELECT * FROM crm.customers",
                "CREATE VIEW named AS SELECT name FROM crm.customers");
        String all = "SELECT * FROM crm.customers";
        assertThat(value(here, all)).isEqualTo("1|1|c1");
        run(there, "ALTER TABLE customers ADD COLUMN age INTEGER DEFAULT 7");
        assertThat(value(here, all)).isEqualTo("1|1|c1|7");
        assertThat(value(here, "SELECT * FROM everyone")).isEqualTo("1|1|c1");
        run(there, "ALTER TABLE customers DROP COLUMN region");
        assertThat(value(here, all)).isEqualTo("1|c1|7");
        assertThat(value(here, "SELECT * FROM named")).isEqualTo("c1");
        assertFails("42703", () -> rows(here, "SELECT * FROM everyone"));
        run(there, "DROP TABLE customers");
        assertFails("42P01", () -> rows(here, all));
        assertFails("2BP01", () -> run(here, "DETACH crm"));
        run(here, "DETACH crm CASCADE");
        assertThat(rows(here, "SHOW TABLES")).isEmpty();
    }

    @Test
    void resultsGiveTheirConnectionsBack() throws SQLException {
        customers(20_000);
        for (int i = 0; i < 25; i++) {
            assertThat(rows(here, "SELECT id FROM crm.customers LIMIT 1")).hasSize(1);
        }
        assertFails("22012", () -> rows(here, "SELECT 1 / (id - 9000) FROM crm.customers"));
        assertThat(value(here, "SELECT count(*), sum(id) FROM crm.customers")).isEqualTo("20000|200010000");
    }

    @Test
    void aSlowSourceIsLeftAtTheTimeout() throws Exception {
        customers(1);
        run(
                there,
                "CREATE VIEW slow AS SELECT a.x FROM (%s) a, (%s) b WHERE a.x + b.x < 0"
                        .formatted(numbers(200_000), numbers(200_000)));
        try (Statement statement = here.createStatement()) {
            statement.setQueryTimeout(1);
            assertFails("57014", () -> rows(statement.executeQuery("SELECT * FROM crm.slow")));
        }
        assertThat(value(here, "SELECT name FROM crm.customers")).isEqualTo("c1");
    }

    @Test
    void survivesARestartAndSaysWhenItIsDown() throws Exception {
        customers(3);
        String query = "SELECT name FROM crm.customers WHERE id = 2";
        assertThat(value(here, query)).isEqualTo("c2");
        String listing =
                "SELECT lower(table_name), table_type FROM information_schema.tables WHERE table_schema = 'crm'";
        assertThat(rows(here, listing)).containsExactly("customers|FOREIGN");
        there.close();
        stop();
        start();
        assertThat(value(here, query)).isEqualTo("c2");
        stop();
        try {
            assertFails("08001", () -> rows(here, query))
                    .hasMessageContaining("cannot connect to attached database \"crm\"");
            assertThat(rows(here, listing)).containsExactly("customers|FOREIGN");
        } finally {
            start();
        }
        assertThat(value(here, query)).isEqualTo("c2");
    }

    @Test
    void isListedInTheMetadata() throws SQLException {
        customers(1);
        DatabaseMetaData metadata = here.getMetaData();
        assertThat(rows(metadata.getSchemas(), "TABLE_SCHEM")).contains("crm");
        assertThat(rows(metadata.getTables(null, "crm", "%", null), "TABLE_TYPE"))
                .containsExactly("FOREIGN TABLE");
        assertThat(rows(metadata.getColumns(null, "crm", "%", "%"), "TYPE_NAME"))
                .containsExactly("INTEGER", "INTEGER", "VARCHAR");
        assertThat(value(here, "SHOW TABLES FROM crm")).isEqualToIgnoringCase("customers|FOREIGN");
        run(here, "SET schema = crm");
        assertThat(value(here, "SELECT name FROM customers")).isEqualTo("c1");
    }
}
