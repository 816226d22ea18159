package dev.asterism.compat.attach;

import static dev.asterism.compat.attach.TypeCase.Pushed.ALL;
import static dev.asterism.compat.attach.TypeCase.Pushed.EQUALITY;
import static dev.asterism.compat.attach.TypeCase.Pushed.NOTHING;
import static dev.asterism.compat.jdbc.Sql.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The types, large values and column privileges of the server of {@code bin/with-postgresql}. */
@Tag("postgresql")
@EnabledIfSystemProperty(named = "postgresql.url", matches = ".+")
final class AttachedPostgresqlTypesTest extends TypesSuite {
    private static final String URL = System.getProperty("postgresql.url", "");

    @Override
    Connection openOtherSide() throws SQLException {
        Connection connection = DriverManager.getConnection(URL);
        run(connection, "CREATE SCHEMA typed", "SET search_path = typed");
        return connection;
    }

    @Override
    String attach() {
        return "ATTACH '" + URL + "' AS crm (SCHEMA 'typed')";
    }

    /** Other tests share the server. */
    @AfterEach
    void dropAll() throws SQLException {
        run(there, "DROP SCHEMA typed CASCADE", "DROP ROLE IF EXISTS narrow");
    }

    static List<TypeCase> types() {
        return List.of(
                new TypeCase("BOOLEAN", "BOOLEAN", ALL).keeps("true", "false"),
                new TypeCase("SMALLINT", "SMALLINT", ALL)
                        .keeps("32767", "-32768")
                        .probes("32768", "0.5"),
                new TypeCase("INTEGER", "INTEGER", ALL)
                        .keeps("2147483647", "-2147483648")
                        .probes("5000000000"),
                new TypeCase("BIGINT", "BIGINT", ALL)
                        .keeps("9223372036854775807", "-9223372036854775808")
                        .probes("9223372036854775808"),
                new TypeCase("REAL", "REAL", ALL).keeps("0.1", "3.4028235e+38", "1e-45", "'NaN'", "'-Infinity'"),
                new TypeCase("DOUBLE PRECISION", "DOUBLE", ALL)
                        .keeps("0.30000000000000004", "1.7976931348623157e+308", "5e-324", "'NaN'", "'Infinity'"),
                new TypeCase("NUMERIC(38, 4)", "DECIMAL(38,4)", ALL)
                        .keeps("9999999999999999999999999999999999.9999", "-0.0001")
                        .refuses("'NaN'"),
                new TypeCase("NUMERIC(60, 2)", "NUMERIC", ALL).keeps("1.25", "9".repeat(58) + ".99"),
                new TypeCase("NUMERIC", "NUMERIC", ALL)
                        .keeps("0.5", "0.50", "0.000000000049", "'NaN'", "'Infinity'")
                        .reads("1.0 / 3", "0.33333333333333333333")
                        .reads("1e50", "1" + "0".repeat(50)),
                new TypeCase("CHAR(3)", "CHAR(3)", EQUALITY).keeps("'abc'", "'a'", "''"),
                new TypeCase("VARCHAR(2)", "VARCHAR(2)", EQUALITY)
                        .keeps("'\uD83D\uDE00\uD83D\uDE00'", "'a '", "'a'")
                        .probes("'too long'"),
                new TypeCase("TEXT", "VARCHAR", EQUALITY)
                        .keeps("'\u0141ukasz'", "''")
                        .reads("repeat('x', 20000)", "x".repeat(20000)),
                new TypeCase("BYTEA", "VARBINARY", EQUALITY).keeps("'\\x00ff'", "'\\x'"),
                new TypeCase("UUID", "UUID", EQUALITY).keeps("'ffffffff-ffff-ffff-ffff-ffffffffffff'"),
                new TypeCase("DATE", "DATE", ALL)
                        .keeps(
                                "'0001-01-01'",
                                "'1582-10-10'",
                                "'9999-12-31'",
                                "'10000-01-01'",
                                "'0044-03-15 BC'",
                                "'infinity'",
                                "'-infinity'")
                        .refuses("'5874897-12-31'"),
                new TypeCase("TIME", "TIME", ALL)
                        .keeps("'00:00:00'", "'23:59:59.999999'")
                        .refuses("'24:00'"),
                new TypeCase("TIMESTAMP", "TIMESTAMP", ALL)
                        .keeps(
                                "'0001-01-01 00:00:00'",
                                "'2024-03-10 02:30:00'",
                                "'9999-12-31 23:59:59.999999'",
                                "'infinity'",
                                "'-infinity'")
                        .refuses("'294276-01-01'"),
                new TypeCase("TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE", ALL)
                        .keeps(
                                "'0001-01-01 00:00:00+00'",
                                "'9999-12-31 23:59:59.999999+00'",
                                "'infinity'",
                                "'-infinity'")
                        .reads("'2024-11-03 01:30:00-05'", "2024-11-03 06:30:00+00"),
                new TypeCase("TIMETZ", "VARCHAR", NOTHING).keeps("'14:30:00+05:30'"),
                new TypeCase("INTERVAL", "INTERVAL", NOTHING)
                        .keeps("'1 mon -1 days'", "'29 days'", "'-1 days +02:03:04.000005'"),
                new TypeCase("BIT(3)", "VARCHAR", NOTHING).keeps("'101'"),
                new TypeCase("INET", "VARCHAR", NOTHING).keeps("'192.0.2.1'"),
                new TypeCase("JSONB", "JSONB", NOTHING)
                        .keeps("'{\"a\": 1.50}'", "'null'")
                        .refuses("CAST(repeat('[', 300) || repeat(']', 300) AS JSONB)"),
                new TypeCase("INTEGER[]", "INTEGER[]", NOTHING)
                        .keeps("'{1,NULL}'", "'{}'")
                        .refuses("'{{1}}'", "'[0:0]={1}'"),
                new TypeCase("NUMERIC(9, 2)[]", "NUMERIC[]", NOTHING).keeps("'{1.50,NaN}'"),
                new TypeCase("TIMESTAMPTZ[]", "TIMESTAMP WITH TIME ZONE[]", NOTHING)
                        .keeps("'{\"2024-11-03 06:30:00+00\"}'"),
                new TypeCase("INET[]", "VARCHAR[]", NOTHING).keeps("'{192.0.2.1}'"));
    }

    @Test
    void jsonKeepsItsTextAndIsSearchedHere() throws SQLException {
        run(there, "CREATE TABLE t (j JSON)", "INSERT INTO t VALUES ('{\"a\":  1e400}')");
        assertThat(value(here, "SELECT j, j ->> 'a' FROM crm.t")).isEqualTo("{\"a\":  1e400}|1e400");
    }

    /** The driver fails a fetch that is larger than {@code maxResultBuffer}. */
    @Test
    void aFetchIsSmallAlsoWhereLargeValuesFollowSmallOnes() throws SQLException {
        run(there, """
                CREATE VIEW documents AS SELECT id, body, CAST(body AS BYTEA) AS bytes, to_json(body) AS j
                FROM generate_series(1, 3200) AS g(id), repeat('x', CASE WHEN id > 3000 THEN 200000 ELSE 1 END) AS body""");
        run(here, "ATTACH '" + URL + "&maxResultBuffer=24M' AS other (SCHEMA 'typed')");
        for (String length : List.of("length(body)", "length(bytes)", "length(j::text) - 2")) {
            assertThat(value(here, "SELECT count(*), sum(id), sum(" + length + ") FROM other.documents"))
                    .isEqualTo("3200|5121600|40003000");
        }
    }

    @Test
    void readsTheColumnsThatItsLoginMay() throws SQLException {
        run(
                there,
                "CREATE ROLE narrow LOGIN PASSWORD 'n4rrow'",
                "CREATE TABLE staff (id INTEGER PRIMARY KEY, name VARCHAR(9), salary NUMERIC(9, 2))",
                "INSERT INTO staff VALUES (1, 'Ann', 10)",
                "GRANT USAGE ON SCHEMA typed TO narrow",
                "GRANT SELECT (id, name) ON staff TO narrow");
        String address = URL.substring(0, URL.indexOf('?'));
        try (UnknownDriver driver = new UnknownDriver()) {
            for (String url : List.of(address, driver.disguise(address))) {
                run(here, "ATTACH '" + url + "' AS hr (USER 'narrow', PASSWORD 'n4rrow', SCHEMA 'typed')");
                assertThat(value(here, "SELECT name FROM hr.staff WHERE id = 1"))
                        .isEqualTo("Ann");
                assertThat(value(here, "SELECT count(*) FROM hr.staff")).isEqualTo("1");
                assertFails("42501", () -> rows(here, "SELECT salary FROM hr.staff"));
                run(here, "DETACH hr");
            }
        }
    }
}
