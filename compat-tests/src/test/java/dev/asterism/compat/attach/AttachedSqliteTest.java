package dev.asterism.compat.attach;

import static dev.asterism.compat.attach.TypeCase.Pushed.ALL;
import static dev.asterism.compat.attach.TypeCase.Pushed.EQUALITY;
import static dev.asterism.compat.attach.TypeCase.Pushed.NOTHING;
import static dev.asterism.compat.jdbc.Sql.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SQLite in a file, whose columns take a value of any type. */
final class AttachedSqliteTest extends TypesSuite {
    @TempDir
    Path folder;

    private String url() {
        return "jdbc:sqlite:" + folder.resolve("crm.db");
    }

    @Override
    Connection openOtherSide() throws SQLException {
        Connection connection = DriverManager.getConnection(url());
        run(connection, "PRAGMA synchronous = OFF");
        return connection;
    }

    @Override
    String attach() {
        return "ATTACH '" + url() + "' AS crm";
    }

    static List<TypeCase> types() {
        return List.of(
                new TypeCase("INTEGER", "BIGINT", ALL)
                        .keeps("5000000000", "9223372036854775807", "-9223372036854775808", "9007199254740993")
                        .probes("5000000000", "9007199254740993.5", "9007199254740992.5", "9223372036854775808", "1e0")
                        .refuses("2.5", "''", "'12 apples'", "'a' || char(10)", "x'31'", "1e19", "9e999"),
                new TypeCase("TINYINT(1)", "BIGINT", ALL).keeps("5", "70000"),
                new TypeCase("REAL", "DOUBLE", ALL)
                        .keeps("0.1", "1.7976931348623157e+308", "5e-324")
                        .reads("-9e999", "-Infinity")
                        .probes("CAST('NaN' AS DOUBLE)", "0")
                        .refuses("''", "'NaN'", "x'00'"),
                new TypeCase("DECIMAL(10, 2)", "DECIMAL(10,2)", NOTHING)
                        .keeps("19.99", "-99999999.99")
                        .reads("7", "7.00")
                        .refuses("1.005", "0.1 + 0.2", "100000000", "'n/a'", "9e999"),
                new TypeCase("NUMERIC", "NUMERIC", NOTHING)
                        .keeps("9223372036854775807", "19.99")
                        .reads("2e23", "200000000000000000000000")
                        .reads("1.0 / 3", "0.3333333333333333")
                        .reads("4.9e-11", "0.000000000049")
                        .refuses("'n/a'"),
                new TypeCase("BOOLEAN", "BOOLEAN", NOTHING)
                        .reads("1", "true")
                        .reads("0", "false")
                        .keeps("'true'")
                        .refuses("5", "0.5", "''"),
                new TypeCase("CHAR(2) COLLATE NOCASE", "VARCHAR", EQUALITY)
                        .keeps("'00123'", "'a'", "'A'", "'a '", "''", "'\u0141\uD83D\uDE00\uFFFD'")
                        .probes("'123'")
                        .refuses("x'61'", "CAST(x'ff' AS TEXT)"),
                new TypeCase("", "VARCHAR", NOTHING)
                        .keeps("'00123'", "123", "0.30000000000000004", "9223372036854775807")
                        .refuses("x'00'"),
                new TypeCase("POINT", "VARCHAR", NOTHING).keeps("'(1,2)'", "7"),
                new TypeCase("BLOB", "VARBINARY", NOTHING)
                        .reads("x'00ff'", "\\x00ff")
                        .reads("x''", "\\x")
                        .reads("'a'", "\\x61")
                        .refuses("1"),
                new TypeCase("DATE", "DATE", NOTHING)
                        .keeps("'0001-01-01'", "'1582-10-10'", "'9999-12-31'")
                        .reads("'2024-03-05 00:00:00'", "2024-03-05")
                        .refuses(
                                "'2024-03-05 14:30'", "'2023-02-29'", "'0000-01-01'", "'03/05/2024'", "20240305", "''"),
                new TypeCase("TIME", "TIME", NOTHING)
                        .keeps("'23:59:59.999999'", "'00:00:00.5'")
                        .reads("'14:30'", "14:30:00")
                        .refuses("'24:00:00'", "'-01:00:00'", "'12:00:00.0000001'", "3600"),
                new TypeCase("DATETIME", "TIMESTAMP", NOTHING)
                        .keeps("'2024-03-05 14:30:00.123456'", "'2024-03-10 02:30:00'", "'9999-12-31 23:59:59.999999'")
                        .reads("'2024-03-05T14:30Z'", "2024-03-05 14:30:00")
                        .reads("'2024-03-05 14:30:00.5+05:30'", "2024-03-05 09:00:00.5")
                        .reads("'0001-01-01'", "0001-01-01 00:00:00")
                        .refuses("1709649000", "1709649000000", "2460375.1", "'2024-03-05 14:30:00.1234567'", "'now'"),
                new TypeCase("TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE", NOTHING)
                        .reads("'2024-03-05 14:30:00-02'", "2024-03-05 16:30:00+00")
                        .reads("'2024-03-05 14:30:00'", "2024-03-05 14:30:00+00"));
    }

    @Test
    void aMissingFileIsNotMade() {
        Path missing = folder.resolve("missing.db");
        assertFails("08001", () -> run(here, "ATTACH 'jdbc:sqlite:" + missing + "' AS other"));
        assertThat(missing).doesNotExist();
    }

    @Test
    void seesViewsGeneratedColumnsAndEachChange() throws SQLException {
        run(
                there,
                "PRAGMA journal_mode = WAL",
                "CREATE TABLE \"Odd `?\" (\"a`%s\" INTEGER PRIMARY KEY, twice INTEGER AS (2 * \"a`%s\"))",
                "INSERT INTO \"Odd `?\" VALUES (5000000000)",
                "CREATE VIEW total AS SELECT count(*) AS loose, CAST(count(*) AS INTEGER) AS n FROM \"Odd `?\"",
                "CREATE VIEW broken AS SELECT * FROM dropped");
        String all = "SELECT * FROM crm.\"odd `?\" WHERE \"a`%s\" = 5000000000";
        assertThat(value(here, all)).isEqualTo("5000000000|10000000000");
        assertThat(value(here, "SELECT loose || '.', n + 1 FROM crm.total")).isEqualTo("1.|2");
        assertThat(rows(here, "SHOW TABLES FROM crm")).contains("Odd `?|FOREIGN", "total|FOREIGN");
        assertThat(rows(here.getMetaData().getColumns(null, "crm", "total", "%"), "TYPE_NAME"))
                .containsExactly("VARCHAR", "BIGINT");
        assertFails("HV000", () -> rows(here, "SELECT * FROM crm.broken"));
        run(there, "DROP VIEW broken", "ALTER TABLE \"Odd `?\" ADD COLUMN more TEXT DEFAULT 'x'");
        assertThat(value(here, all)).isEqualTo("5000000000|10000000000|x");
        run(there, "DROP TABLE \"Odd `?\"");
        assertFails("42P01", () -> rows(here, all));
    }

    @Test
    void takesManyKeysAndIsLeftAtTheTimeout() throws SQLException {
        String numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n %s) ";
        run(
                there,
                "CREATE TABLE t (id INTEGER PRIMARY KEY, name TEXT)",
                numbers.formatted("LIMIT 600") + "INSERT INTO t SELECT i, 'n' || i FROM n",
                "CREATE VIEW endless AS " + numbers.formatted("") + "SELECT count(*) AS c FROM n");
        assertThat(value(
                        here,
                        "SELECT /*+ LOOKUP_JOIN */ count(*) FROM (" + series(700)
                                + ") JOIN crm.t ON id = i AND name = 'n' || i"))
                .isEqualTo("600");
        try (Statement statement = here.createStatement()) {
            statement.setQueryTimeout(1);
            assertFails("57014", () -> rows(statement.executeQuery("SELECT * FROM crm.endless")));
        }
        assertThat(value(here, "SELECT count(*) FROM crm.t")).isEqualTo("600");
    }

    @Test
    void aDriverOfUnknownKindChangesNoValue() throws SQLException {
        run(
                there,
                "CREATE TABLE t (big INTEGER, part INTEGER, empty INTEGER, b BOOLEAN, unix TIMESTAMP, ts TIMESTAMP, f DOUBLE)",
                "INSERT INTO t VALUES (5000000000, 2.5, '', 5, 1709649000, '2024-03-05 14:30:00.123456', 'x')");
        try (UnknownDriver driver = new UnknownDriver()) {
            run(here, "ATTACH '" + driver.disguise(url()) + "' AS other");
            for (String column : List.of("big", "part", "empty", "b", "unix", "f")) {
                assertMisfit("SELECT \"" + column + "\" FROM other.t", column);
            }
            assertMisfit("SELECT 1 FROM other.t WHERE big = 5000000000", "big");
            assertThat(value(here, "SELECT CAST(ts AS VARCHAR) FROM other.t")).isEqualTo("2024-03-05 14:30:00.123456");
        }
    }
}
