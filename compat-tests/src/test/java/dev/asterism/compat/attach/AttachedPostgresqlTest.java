package dev.asterism.compat.attach;

import static dev.asterism.compat.jdbc.Sql.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.*;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The server of {@code bin/with-postgresql}. */
@Tag("postgresql")
@EnabledIfSystemProperty(named = "postgresql.control", matches = ".+")
final class AttachedPostgresqlTest extends AttachedSuite {
    private static final String URL = System.getProperty("postgresql.url", "");

    @Override
    Connection openOtherSide() throws SQLException {
        Connection connection = DriverManager.getConnection(URL);
        run(
                connection,
                "DROP SCHEMA IF EXISTS attached CASCADE",
                "CREATE SCHEMA attached",
                "SET search_path = attached");
        return connection;
    }

    @Override
    String attach() {
        return "ATTACH '" + URL + "' AS crm (SCHEMA 'attached')";
    }

    @Override
    void stop() throws Exception {
        control("stop");
    }

    @Override
    void start() throws Exception {
        control("start");
    }

    private static void control(String action) throws Exception {
        Process process = new ProcessBuilder(System.getProperty("postgresql.control"), action)
                .redirectErrorStream(true)
                .start();
        assertThat(process.waitFor()).as(action).isZero();
    }

    @Override
    String numbers(long count) {
        return "SELECT x FROM generate_series(1, " + count + ") AS g(x)";
    }

    @Override
    String caseBlindText() throws SQLException {
        run(there, "CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
        return "VARCHAR(8) COLLATE blind";
    }

    @Test
    void otherTypesArriveAsTextAndAreComparedHere() throws SQLException {
        run(
                there,
                "CREATE TYPE mood AS ENUM ('sad', 'glad')",
                "CREATE DOMAIN age AS INTEGER",
                "CREATE TABLE odd (id SERIAL, m mood, j JSONB, a INTEGER[], i INTERVAL, n NUMERIC, g age, p MONEY)",
                "INSERT INTO odd VALUES (1, 'sad', '{\"a\":1}', '{1,2}', '1 day', 0.3333333333, 7, 2)");
        assertThat(
                        value(
                                here,
                                "SELECT id + g, m, j, a, i, n FROM crm.odd WHERE m > 'glad' AND m <> 'x' AND n = 0.3333333333 AND p LIKE '%2%'"))
                .isEqualTo("8|sad|{\"a\": 1}|{1,2}|1 day|0.3333333333");
        assertThat(rows(here, "SELECT id FROM crm.odd WHERE m = 'no such mood'"))
                .isEmpty();
    }

    @Test
    void aValueWithNoLikeHereIsAnError() throws SQLException {
        run(
                there,
                "CREATE TABLE far (d DATE, ts TIMESTAMP, tz TIMESTAMPTZ, t TIME, n NUMERIC(5), huge NUMERIC)",
                "INSERT INTO far VALUES ('30000-01-01', '4714-12-31 BC', '30001-01-01', '24:00', 'NaN', 1e40)");
        for (String column : List.of("d", "ts", "tz", "t", "n")) {
            assertFails(column.equals("n") ? "22003" : "22008", () -> rows(here, "SELECT " + column + " FROM crm.far"))
                    .hasMessageContainingAll("crm.far", "\"" + column + "\"");
        }
        assertThat(value(here, "SELECT CAST(huge AS VARCHAR) FROM crm.far")).isEqualTo("1" + "0".repeat(40));
    }

    @Test
    void aTimeoutCancelsTheWaitOnTheOtherSideToo() throws Exception {
        customers(1);
        there.setAutoCommit(false);
        run(there, "LOCK TABLE customers");
        try (Statement statement = here.createStatement()) {
            statement.setQueryTimeout(1);
            assertFails("57014", () -> statement.executeQuery("SELECT * FROM crm.customers"))
                    .hasMessageContaining("\"crm\"");
        }
        await(() ->
                value(there, "SELECT count(*) FROM pg_locks WHERE NOT granted").equals("0"));
        there.commit();
        assertThat(rows(here, "SELECT * FROM crm.customers")).hasSize(1);
    }

    @Test
    void detachingClosesTheConnections() throws Exception {
        customers(1);
        rows(here, "SELECT * FROM crm.customers");
        String open = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'Asterism'";
        assertThat(value(there, open)).isNotEqualTo("0");
        run(here, "DETACH crm");
        await(() -> value(there, open).equals("0"));
    }

    @Test
    void aWrongPasswordIsNotShown() {
        assertFails(
                        "08001",
                        () -> run(here, "ATTACH '" + URL.replaceAll("password=.*", "password=wr%6Fng") + "' AS other"))
                .hasMessageContaining("authentication failed")
                .hasMessageNotContainingAny("wrong", "wr%6Fng");
    }
}
