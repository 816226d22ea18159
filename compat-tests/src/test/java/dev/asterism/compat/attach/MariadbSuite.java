package dev.asterism.compat.attach;

import static dev.asterism.compat.attach.TypeCase.Pushed.ALL;
import static dev.asterism.compat.attach.TypeCase.Pushed.EQUALITY;
import static dev.asterism.compat.attach.TypeCase.Pushed.NOTHING;
import static dev.asterism.compat.jdbc.Sql.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The server of {@code bin/with-mariadb}, attached through one of the two drivers that can reach it. */
abstract class MariadbSuite extends TypesSuite {
    private static final String ADDRESS = System.getProperty("mariadb.address", "");
    private static final String PASSWORD = System.getProperty("mariadb.password", "");
    private static final String LOGIN = "USER 'tester', PASSWORD '" + PASSWORD + "'";

    /** The word after {@code jdbc:} in the driver's URLs. */
    abstract String scheme();

    private String url(String database) {
        return url(scheme(), database);
    }

    /** The server is on loopback, and has no certificate. */
    private static String url(String scheme, String database) {
        return "jdbc:" + scheme + "://" + ADDRESS + "/" + database + "?sslMode=DISABLED";
    }

    @Override
    Connection openOtherSide() throws SQLException {
        Connection connection = DriverManager.getConnection(url("mariadb", ""), "tester", PASSWORD);
        run(
                connection,
                "DROP DATABASE IF EXISTS shop",
                "CREATE DATABASE shop CHARACTER SET utf8mb4",
                "USE shop",
                "SET sql_mode = 'ALLOW_INVALID_DATES', time_zone = '+00:00'");
        return connection;
    }

    /** The session there is in another zone than the rows were written in. */
    @Override
    String attach() {
        return "ATTACH '" + url("shop") + "&sessionVariables=time_zone=''-05:30''' AS crm (" + LOGIN + ")";
    }

    static List<TypeCase> types() {
        return List.of(
                new TypeCase("BOOLEAN", "TINYINT", ALL).keeps("5", "0", "1", "-128", "127"),
                new TypeCase("TINYINT UNSIGNED", "SMALLINT", ALL)
                        .keeps("255", "0")
                        .probes("-1", "256"),
                new TypeCase("SMALLINT", "SMALLINT", ALL)
                        .keeps("32767", "-32768")
                        .probes("0.5", "32768"),
                new TypeCase("SMALLINT UNSIGNED", "INTEGER", ALL).keeps("65535"),
                new TypeCase("MEDIUMINT UNSIGNED", "INTEGER", ALL).keeps("16777215"),
                new TypeCase("INT", "INTEGER", ALL)
                        .keeps("2147483647", "-2147483648")
                        .probes("5000000000"),
                new TypeCase("INT(10) ZEROFILL", "BIGINT", ALL).keeps("4294967295", "7"),
                new TypeCase("BIGINT", "BIGINT", ALL)
                        .keeps("9223372036854775807", "9223372036854775806", "-9223372036854775808")
                        .probes("9223372036854775808", "9223372036854775806.5"),
                new TypeCase("BIGINT UNSIGNED", "DECIMAL(20,0)", ALL)
                        .keeps("18446744073709551615", "18446744073709551614", "0")
                        .probes("-1", "18446744073709551616"),
                new TypeCase("DECIMAL(38, 4)", "DECIMAL(38,4)", ALL)
                        .keeps("9999999999999999999999999999999999.9999", "-0.0001")
                        .probes("0"),
                new TypeCase("DECIMAL(9, 2)", "DECIMAL(9,2)", ALL)
                        .keeps("1.01", "1.00")
                        .probes("1.005", "1.004", "1e0"),
                new TypeCase("DECIMAL(65, 30)", "NUMERIC", ALL)
                        .keeps("0.000000000000000000000000000001")
                        .reads("100000000", "100000000." + "0".repeat(30)),
                new TypeCase("FLOAT", "REAL", NOTHING)
                        .keeps("0.1", "1.2345678", "3.4028235e+38")
                        .reads("16777216", "1.6777216e+07"),
                new TypeCase("FLOAT(9, 2)", "REAL", NOTHING).keeps("0.1", "1234.56"),
                new TypeCase("DOUBLE", "DOUBLE", ALL)
                        .keeps("0.30000000000000004", "0.3", "1.7976931348623157e+308", "5e-324")
                        .probes("CAST('NaN' AS DOUBLE)", "CAST('-Infinity' AS DOUBLE)"),
                new TypeCase("DOUBLE(9, 2)", "DOUBLE", NOTHING).keeps("0.1"),
                new TypeCase("BIT(1)", "BOOLEAN", NOTHING).reads("1", "true").reads("0", "false"),
                new TypeCase("BIT(9)", "BIGINT", NOTHING).keeps("511", "49"),
                new TypeCase("BIT(64)", "DECIMAL(20,0)", NOTHING).keeps("18446744073709551615"),
                new TypeCase("YEAR", "SMALLINT", NOTHING)
                        .keeps("2024", "1901", "2155", "0")
                        .probes("24"),
                new TypeCase("DATE", "DATE", ALL)
                        .keeps("'0001-01-01'", "'1582-10-10'", "'9999-12-31'")
                        .refuses("'0000-00-00'", "'2024-00-00'", "'2023-02-31'", "'0000-01-01'"),
                new TypeCase("TIME(6)", "TIME", ALL)
                        .keeps("'00:00:00'", "'23:59:59.999999'", "'14:30:00.5'")
                        .refuses("'-01:00:00'", "'-00:00:00.000001'", "'24:00:00'", "'838:59:59'"),
                new TypeCase("DATETIME", "TIMESTAMP", ALL)
                        .keeps("'2024-03-10 02:30:00'", "'0001-01-01 00:00:00'")
                        .probes("TIMESTAMP '2024-03-10 02:30:00.4'", "TIMESTAMP '2024-03-10 02:29:59.6'")
                        .refuses("'0000-00-00 00:00:00'"),
                new TypeCase("DATETIME(6)", "TIMESTAMP", ALL)
                        .keeps("'2024-03-05 14:30:00.000123'", "'9999-12-31 23:59:59.999999'"),
                new TypeCase("TIMESTAMP(6) NULL", "TIMESTAMP WITH TIME ZONE", NOTHING)
                        .reads("'1970-01-01 00:00:01'", "1970-01-01 00:00:01+00")
                        .reads("'2038-01-19 03:14:07.999999'", "2038-01-19 03:14:07.999999+00")
                        .refuses("'0000-00-00 00:00:00'"),
                new TypeCase("CHAR(3)", "CHAR(3)", EQUALITY)
                        .keeps("'abc'", "'ABC'", "''")
                        .reads("'a '", "a"),
                new TypeCase("VARCHAR(9)", "VARCHAR(9)", EQUALITY)
                        .keeps("'\u0141ukasz'", "'\uD83D\uDE00'", "'\uD83D\uDE01'", "'a'", "'a '", "'A'", "'00123'")
                        .reads("'a\\\\'", "a\\")
                        .probes("'123'", "'\\'' OR 1=1'"),
                new TypeCase("VARCHAR(9) CHARACTER SET latin1 COLLATE latin1_german1_ci", "VARCHAR(9)", EQUALITY)
                        .keeps("'M\u00FCller'", "'Muller'", "'?ukasz'", "'\u20AC'")
                        .probes("'\u0141ukasz'", "'\uD83D\uDE00'"),
                new TypeCase("VARCHAR(9) CHARACTER SET utf8mb3", "VARCHAR(9)", EQUALITY)
                        .keeps("'\u0141ukasz'")
                        .probes("'\uD83D\uDE00'"),
                new TypeCase("VARCHAR(9) CHARACTER SET cp932", "VARCHAR(9)", NOTHING)
                        .keeps("'\u3042'")
                        .probes("'\u0141ukasz'"),
                new TypeCase("LONGTEXT CHARACTER SET ascii", "VARCHAR", EQUALITY)
                        .keeps("'a'", "''")
                        .probes("'\u00E9'"),
                new TypeCase("ENUM('z', 'unsigned', '1')", "VARCHAR", NOTHING).keeps("'z'", "'unsigned'", "'1'"),
                new TypeCase("SET('a', 'b')", "VARCHAR", NOTHING).keeps("'a,b'", "''"),
                new TypeCase("JSON", "VARCHAR", EQUALITY).keeps("'{\"a\": 1}'"),
                new TypeCase("BINARY(2)", "VARBINARY", EQUALITY)
                        .reads("x'27'", "\\x2700")
                        .probes("X'27'"),
                new TypeCase("BLOB", "VARBINARY", EQUALITY)
                        .reads("x'00ff5c'", "\\x00ff5c")
                        .reads("''", "\\x"),
                new TypeCase("UUID", "UUID", NOTHING).keeps("'123e4567-e89b-12d3-a456-426614174000'"),
                new TypeCase("INET6", "VARCHAR", NOTHING).keeps("'2001:db8::1'"),
                new TypeCase("POINT", "VARBINARY", NOTHING)
                        .reads("POINT(0, 0)", "\\x000000000101000000" + "0".repeat(32)));
    }

    @Test
    void itsDatabasesAreSchemasHere() throws SQLException {
        run(
                there,
                "DROP DATABASE IF EXISTS s_op",
                "CREATE DATABASE s_op",
                "CREATE TABLE t (a INT)",
                "INSERT INTO t VALUES (1)",
                "CREATE TABLE T (b INT, hidden INT INVISIBLE)",
                "INSERT INTO T VALUES (2)",
                "CREATE TABLE s_op.t (c YEAR, `d``?%s` TIMESTAMP NULL)",
                "INSERT INTO s_op.t VALUES (2024, NULL)");
        run(
                here,
                "ATTACH '" + url("shop") + "' AS named (" + LOGIN + ", SCHEMA 'S_OP')",
                "ATTACH '" + url("") + "' AS whole (" + LOGIN + ")");
        assertThat(value(here, "SELECT * FROM crm.t")).isEqualTo("1");
        assertThat(value(here, "SELECT * FROM crm.\"T\"")).isEqualTo("2");
        for (String table : List.of("crm.s_op.t", "named.t", "whole.s_op.t")) {
            assertThat(value(here, "SELECT * FROM " + table)).isEqualTo("2024|null");
        }
        assertThat(rows(here, "SHOW TABLES FROM named")).containsExactly("t|FOREIGN");
        assertThat(rows(here.getMetaData().getColumns(null, "named", "t", "c"), "TYPE_NAME"))
                .containsExactly("SMALLINT");
        assertThat(rows(here, "SHOW TABLES FROM whole")).isEmpty();
        assertFails("42P01", () -> rows(here, "SELECT * FROM whole.t"));
        assertFails("42P01", () -> rows(here, "SELECT * FROM crm.nowhere.t"));
        assertFails("3F000", () -> run(here, "ATTACH '" + url("") + "' AS x (" + LOGIN + ", SCHEMA 'nowhere')"));
        run(there, "DROP TABLE s_op.t");
        assertFails("42P01", () -> rows(here, "SELECT * FROM named.t"));
    }

    @Test
    void aViewsComputedColumnsAreComparedAsTheyAreShown() throws SQLException {
        run(
                there,
                "CREATE TABLE t (a INT, f FLOAT)",
                "INSERT INTO t VALUES (2, 0.1)",
                "CREATE VIEW v AS SELECT a / 3 AS ratio, f * 1 AS wide, a = 2 AS test FROM t");
        assertThat(value(here, "SELECT * FROM crm.v")).isEqualTo("0.6667|0.10000000149011612|1");
        for (String condition : List.of("ratio = 0.6667", "ratio >= 0.6667", "ratio IN (0.6667, 5)", "test = 1")) {
            assertThat(rows(here, "SELECT 1 FROM crm.v WHERE " + condition))
                    .as(condition)
                    .hasSize(1);
        }
    }

    @Test
    void keysThatAColumnsCharacterSetLacksFindNothing() throws SQLException {
        run(
                there,
                "CREATE TABLE people (name VARCHAR(9) CHARACTER SET latin1 PRIMARY KEY)",
                "INSERT INTO people VALUES ('?ukasz'), ('Zo\u00EB')");
        String join = "SELECT /*+ LOOKUP_JOIN */ name FROM (VALUES ('\u0141ukasz'), ('Zo\u00EB')) AS w(k)"
                + " JOIN crm.people ON name = k";
        assertThat(rows(here, "EXPLAIN " + join).toString()).contains("LookupJoinExec");
        assertThat(rows(here, join)).containsExactly("Zo\u00EB");
        assertThat(rows(here, "SELECT * FROM crm.people WHERE name IN ('\u0141ukasz')"))
                .isEmpty();
    }

    @Test
    void readsTheColumnsThatItsLoginMay() throws SQLException {
        run(
                there,
                "CREATE USER IF NOT EXISTS narrow@'127.0.0.1' IDENTIFIED BY 'n4rrow'",
                "CREATE TABLE staff (id INT PRIMARY KEY, name VARCHAR(9), note TEXT, salary INT)",
                "INSERT INTO staff VALUES (1, 'Ann', '', 10)",
                "GRANT SELECT (id, name), INSERT (note) ON staff TO narrow@'127.0.0.1'");
        run(here, "ATTACH '" + url("shop") + "' AS hr (USER 'narrow', PASSWORD 'n4rrow')");
        assertThat(value(here, "SELECT name FROM hr.staff WHERE id = 1")).isEqualTo("Ann");
        assertThat(value(here, "SELECT count(*) FROM hr.staff")).isEqualTo("1");
        assertFails("42501", () -> rows(here, "SELECT note FROM hr.staff"));
        assertFails("42703", () -> rows(here, "SELECT salary FROM hr.staff"));
    }

    @Test
    void rowsStreamAndAnUnfinishedQueryIsStopped() throws Exception {
        run(
                there,
                "CREATE VIEW endless AS SELECT seq FROM seq_1_to_1000000000000",
                "CREATE VIEW slow AS SELECT SLEEP(100) AS s");
        run(here, "ATTACH '" + url("shop") + "' AS one (" + LOGIN + ", POOL_SIZE 1)");
        for (int i = 0; i < 2; i++) {
            assertThat(rows(here, "SELECT seq FROM one.endless LIMIT 1")).containsExactly("1");
        }
        try (Statement statement = here.createStatement()) {
            statement.setQueryTimeout(1);
            assertFails("57014", () -> rows(statement.executeQuery("SELECT * FROM one.slow")));
        }
        await(() -> value(there, "SELECT count(*) FROM information_schema.PROCESSLIST WHERE INFO LIKE 'SELECT `%'")
                .equals("0"));
    }

    @Test
    void aDriverOfUnknownKindChangesNoValue() throws SQLException {
        run(
                there,
                "CREATE TABLE t (id INT, flag TINYINT(1), back TIME, far TIME, zero DATE)",
                "INSERT INTO t VALUES (1, 5, '-01:00:00', '25:00:00', '0000-00-00')");
        try (UnknownDriver driver = new UnknownDriver()) {
            run(here, "ATTACH '" + driver.disguise(url("")) + "' AS other (" + LOGIN + ", SCHEMA 'shop')");
            assertThat(value(here, "SELECT id FROM other.t")).isEqualTo("1");
            for (String column : List.of("flag", "back", "far", "zero")) {
                assertThatThrownBy(() -> rows(here, "SELECT " + column + " FROM other.t"))
                        .hasMessageContaining("column \"" + column + "\"");
            }
        }
    }
}
