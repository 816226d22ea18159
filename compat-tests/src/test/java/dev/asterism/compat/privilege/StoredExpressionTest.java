package dev.asterism.compat.privilege;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.asterism.jdbc.AsterismConnection;
import java.io.ByteArrayInputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What an expression that the database stores may reach: functions that were replaced since, and sequences in closed schemas. */
class StoredExpressionTest {
    private static final String WRITES = "INSERT INTO t (n) VALUES (2) | UPDATE t SET n = 3 | "
            + "WITH w AS (INSERT INTO t (n) VALUES (2)) SELECT 1 | "
            + "MERGE INTO t USING (VALUES (4)) s (k) ON false WHEN NOT MATCHED THEN INSERT (n) VALUES (k)";

    private Team team;
    private Connection admin;
    private Connection nora;

    @BeforeEach
    void open() throws SQLException {
        team = Team.embedded();
        admin = team.admin();
        team.addUsers("nora");
        run(
                admin,
                "CREATE FUNCTION secret(n INTEGER) RETURNS INTEGER RETURN n + 777",
                "REVOKE EXECUTE ON FUNCTION secret FROM PUBLIC",
                "GRANT CREATE ON SCHEMA public TO nora");
        nora = team.as("nora");
        run(nora, "CREATE FUNCTION own(n INTEGER) RETURNS INTEGER RETURN n");
    }

    @AfterEach
    void close() throws SQLException {
        team.close();
    }

    private void replaceOwnFunction() throws SQLException {
        run(nora, "CREATE OR REPLACE FUNCTION own(n INTEGER) RETURNS INTEGER RETURN secret(n)");
    }

    static Stream<Arguments> places() {
        String table = "CREATE TABLE t (n INTEGER PRIMARY KEY) | ";
        String domain = "CREATE DOMAIN d AS INTEGER CHECK (own(VALUE) > 0) | ";
        return Stream.of(
                arguments(
                        "CREATE TABLE t (n INTEGER CHECK (own(n) > 0))",
                        WRITES + " | ALTER TABLE t ALTER n TYPE SMALLINT"),
                arguments("CREATE TABLE t (n INTEGER, m INTEGER GENERATED ALWAYS AS (own(n)) STORED)", WRITES),
                arguments(
                        "CREATE TABLE t (n INTEGER, m INTEGER DEFAULT own(1))",
                        "INSERT INTO t (n) VALUES (2) | UPDATE t SET m = DEFAULT"),
                arguments(
                        domain + "CREATE TABLE t (n d) | CREATE FUNCTION takes(n d) RETURNS INTEGER RETURN 1",
                        WRITES + " | SELECT 1::d | SELECT takes(1)"),
                arguments(
                        "CREATE DOMAIN d AS INTEGER DEFAULT own(1) | CREATE TABLE t (n INTEGER, m d)",
                        "INSERT INTO t (n) VALUES (2)"),
                arguments(
                        table
                                + "ALTER TABLE t ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY | CREATE POLICY p ON t USING (own(n) > 0)",
                        "TABLE t | INSERT INTO t VALUES (2) | DELETE FROM t"),
                arguments(table + "CREATE VIEW v AS SELECT own(n) FROM t", "TABLE v"),
                arguments(table + "CREATE MATERIALIZED VIEW v AS SELECT own(n) FROM t", "REFRESH MATERIALIZED VIEW v"),
                arguments(table + "CREATE MATERIALIZED VIEW v AS SELECT sum(own(n)) FROM t", "TABLE v"),
                arguments(
                        table
                                + "ALTER TABLE t ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY | CREATE POLICY p ON t USING (own(n) > 0)"
                                + " | CREATE TABLE f (k INTEGER) | CREATE STAR SCHEMA s ON f (JOIN t ON k = n)",
                        "TABLE s"));
    }

    /** An admin runs each statement first, so that there is a plan in the cache. */
    @ParameterizedTest
    @MethodSource("places")
    void aReplacedFunctionReachesNoneThatTheRoleMayNotCall(String definitions, String uses) throws SQLException {
        run(nora, definitions.split(" \\| "));
        replaceOwnFunction();
        for (String sql : uses.split(" \\| ", -1)) {
            assertFails("42501", () -> run(nora, sql)).hasMessageContaining("secret");
            run(admin, "GRANT EXECUTE ON FUNCTION secret TO nora");
            run(nora, "BEGIN", sql, "ROLLBACK");
            run(admin, "REVOKE EXECUTE ON FUNCTION secret FROM nora");
            run(admin, "BEGIN");
            if (!sql.startsWith("REFRESH")) {
                run(admin, sql);
            }
            run(admin, "ROLLBACK");
            assertFails("42501", () -> run(nora, sql)).hasMessageContaining("secret");
        }
    }

    @Test
    void aLoadNeedsTheSameAndADeleteDoesNot() throws SQLException {
        run(nora, "CREATE TABLE t (n INTEGER CHECK (own(n) > 0))", "INSERT INTO t VALUES (1)");
        replaceOwnFunction();
        assertFails(
                "42501",
                () -> nora.unwrap(AsterismConnection.class)
                        .copyIn("COPY t FROM STDIN", new ByteArrayInputStream(new byte[] {'2'}), "rows"));
        run(nora, "DELETE FROM t");
    }

    @Test
    void aForeignKeysActionNeedsThePrivilegesOfTheChangedTablesOwner() throws SQLException {
        run(
                nora,
                "CREATE TABLE parent (id INTEGER PRIMARY KEY)",
                "CREATE TABLE child (id INTEGER REFERENCES parent ON UPDATE CASCADE CHECK (own(id) > 0))",
                "INSERT INTO parent VALUES (1)",
                "INSERT INTO child VALUES (1)");
        replaceOwnFunction();
        assertFails("42501", () -> run(nora, "UPDATE parent SET id = 2"));
        run(admin, "ALTER TABLE child OWNER TO admin");
        run(nora, "UPDATE parent SET id = 2");
        assertThat(rows(admin, "TABLE child")).containsExactly("2");
    }

    @Test
    void onlyABodyInQuotesNeedsTheSchemasThatItNames() throws SQLException {
        run(
                admin,
                "CREATE SCHEMA vault",
                "CREATE FUNCTION vault.same(n INTEGER) RETURNS INTEGER RETURN n",
                "CREATE TABLE t (n INTEGER CHECK (vault.same(n) = own(n)))",
                "GRANT INSERT ON t TO nora");
        run(
                nora,
                "INSERT INTO t VALUES (1)",
                "SET check_function_bodies = off",
                "CREATE OR REPLACE FUNCTION own(n INTEGER) RETURNS INTEGER LANGUAGE sql AS 'SELECT vault.same(n)'");
        assertFails("42501", () -> run(nora, "INSERT INTO t VALUES (1)")).hasMessageContaining("vault");
    }

    @Test
    void namingASequenceNeedsItsSchemaUnlessADefinitionDidThat() throws SQLException {
        run(
                admin,
                "CREATE SCHEMA vault",
                "CREATE TABLE vault.numbered (n SERIAL)",
                "CREATE SEQUENCE vault.s",
                "CREATE TABLE t (n BIGINT DEFAULT nextval('vault.s'))",
                "CREATE VIEW v AS SELECT nextval('vault.s')",
                "GRANT ALL ON SEQUENCE vault.s TO nora",
                "GRANT ALL ON t, v, vault.numbered TO nora");
        assertThat(rows(nora, "INSERT INTO t DEFAULT VALUES RETURNING n")).containsExactly("1");
        assertThat(rows(nora, "TABLE v")).containsExactly("2");
        List<String> naming = List.of(
                "SELECT nextval('vault.s')",
                "SELECT nextval('vault.s'::regclass)",
                "SELECT currval('vault.' || 's')",
                "SELECT setval(name, 9) FROM (VALUES ('vault.s')) given (name)",
                "SELECT pg_get_serial_sequence('vault.numbered', 'n')",
                "CREATE VIEW mine AS SELECT nextval('vault.s')",
                "CREATE TABLE also_mine (n BIGINT DEFAULT nextval('vault.s'))");
        for (String sql : naming) {
            assertFails("42501", () -> run(nora, sql)).hasMessageContaining("schema \"vault\"");
        }
        assertFails("42501", () -> run(nora, "SELECT nextval('vault.missing')"));
        run(admin, "GRANT USAGE ON SCHEMA vault TO nora");
        run(nora, naming.toArray(String[]::new));
    }
}
