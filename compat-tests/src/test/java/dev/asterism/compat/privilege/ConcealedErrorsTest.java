package dev.asterism.compat.privilege;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.asterism.jdbc.AsterismError;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An error of a view's or a policy's own expression quotes no hidden value, and other errors keep theirs. Hidden values hold 777. */
class ConcealedErrorsTest {
    private static final String HIDDEN = "777";

    private Team team;
    private Connection admin;
    private Connection nora;

    @BeforeEach
    void open() throws SQLException {
        team = Team.embedded();
        admin = team.admin();
        team.addUsers("nora", "sam");
        run(
                admin,
                "CREATE TABLE staff (id INTEGER PRIMARY KEY, name VARCHAR, pin VARCHAR, pay INTEGER)",
                "INSERT INTO staff VALUES (1, 'ann', '1', 1), (2, 'bob', '(777', 777)");
        nora = team.as("nora");
    }

    @AfterEach
    void close() throws SQLException {
        team.close();
    }

    private static SQLException failure(Connection connection, String sql) {
        SQLException failure = catchThrowableOfType(SQLException.class, () -> rows(connection, sql));
        assertThat((Throwable) failure).as("the failure of " + sql).isNotNull();
        return failure;
    }

    /** With every cause, which an embedding program can read. */
    private static String told(Connection connection, String sql) {
        StringBuilder told = new StringBuilder();
        for (Throwable each = failure(connection, sql); each != null; each = each.getCause()) {
            told.append(each.getMessage()).append(each instanceof AsterismError error ? error.detail() : "");
        }
        return told.toString();
    }

    /** The admin goes first and last, so that each role meets the other's cached plan. */
    private void assertConcealed(String sql) {
        assertThat(told(admin, sql)).contains(HIDDEN);
        assertThat(told(nora, sql)).as(sql).doesNotContain(HIDDEN);
        assertThat(failure(nora, sql).getSQLState())
                .isEqualTo(failure(admin, sql).getSQLState());
        assertThat(told(admin, sql)).contains(HIDDEN);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT CAST(pin AS INTEGER) FROM staff",
                "SELECT id FROM staff WHERE CAST(pin AS SMALLINT) > 0",
                "SELECT pay * 2147483647 FROM staff",
                "SELECT CAST(ARRAY[pin] AS INTEGER[]) FROM staff",
                "SELECT name ~ pin FROM staff",
                "SELECT make_date(2000, pay, 1) FROM staff",
                "SELECT current_setting(pin) FROM staff WHERE id = 2",
                "SELECT CASE WHEN id = 2 THEN pin::int END FROM staff",
                "SELECT as_number(pin) FROM staff",
                "SELECT regexp_split_to_table(name, pin) FROM staff",
                "SELECT part FROM staff, LATERAL regexp_matches(name, pin) AS found (part)",
                "SELECT max(pin::int) FROM staff",
                "SELECT count(*) FROM staff GROUP BY pin::int",
                "SELECT rank() OVER (ORDER BY pin::int) FROM staff",
                "SELECT id FROM staff ORDER BY pin::int LIMIT 1",
                "SELECT a.id FROM staff a LEFT JOIN staff b ON a.id = b.pin::int WHERE b.name IS NULL",
                "SELECT id FROM staff a WHERE EXISTS (SELECT 1 FROM staff b WHERE b.pin::int > a.id)",
                "SELECT (SELECT max(b.pin::int) FROM staff b WHERE b.id >= a.id) FROM staff a",
                "SELECT id FROM staff UNION SELECT pin::int FROM staff",
                "WITH most AS (SELECT max(pin::int) AS n FROM staff) SELECT a.n + b.n FROM most a, most b",
                "WITH RECURSIVE r (n) AS (SELECT 1 UNION SELECT pin::int FROM staff, r) SELECT n FROM r"
            })
    void aViewQuotesNothingToAReaderWhoMayNotSeeItsTables(String query) throws SQLException {
        run(
                admin,
                "CREATE FUNCTION as_number(t VARCHAR) RETURNS INTEGER RETURN t::int",
                "CREATE VIEW inner_view (x) AS " + query,
                "CREATE VIEW outer_view AS SELECT x FROM inner_view",
                "GRANT SELECT ON inner_view, outer_view TO nora");
        assertConcealed("TABLE inner_view");
        assertConcealed("SELECT count(*) FROM outer_view WHERE x::varchar <> ''");
        assertConcealed("EXPLAIN ANALYZE TABLE inner_view");
    }

    @Test
    void anAggregateQuotesNoValue() throws SQLException {
        run(
                admin,
                "CREATE TABLE huge AS SELECT CAST(repeat('7', 38) AS DECIMAL(38, 0)) AS n FROM staff",
                "CREATE VIEW total AS SELECT sum(n) FROM huge",
                "CREATE VIEW middle AS SELECT percentile_cont(pay) WITHIN GROUP (ORDER BY id) FROM staff GROUP BY pay",
                "GRANT SELECT ON total, middle TO nora");
        assertFails("22003", () -> rows(nora, "TABLE total")).hasMessageNotContaining("555");
        assertFails("22003", () -> rows(nora, "TABLE middle")).hasMessageNotContaining(HIDDEN);
    }

    @Test
    void theOwnerAndWhoeverMayReadItAllGetTheWholeMessage() throws SQLException {
        run(
                admin,
                "CREATE VIEW pins AS SELECT pin::int FROM staff",
                "GRANT SELECT ON pins TO nora",
                "GRANT SELECT (pin) ON staff TO sam",
                "ALTER VIEW pins OWNER TO sam");
        assertThat(told(team.as("sam"), "TABLE pins")).contains(HIDDEN);
        assertConcealed("TABLE pins");
        assertThat(failure(nora, "TABLE pins").getMessage())
                .startsWith("view \"pins\" cannot be computed for a row: invalid text representation");
        run(admin, "GRANT SELECT ON staff TO nora");
        assertThat(told(nora, "TABLE pins")).contains(HIDDEN);
    }

    @Test
    void aReadersOwnErrorsKeepTheirValues() throws SQLException {
        run(
                admin,
                "CREATE VIEW names AS SELECT id, name, pin::int AS pin FROM staff WHERE id = 1",
                "CREATE VIEW own_rights WITH (security_invoker) AS SELECT name::int FROM staff",
                "GRANT SELECT ON names, own_rights, staff TO nora",
                "ALTER TABLE staff ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY odd ON staff USING (id::varchar::int % 2 = 1)");
        for (String sql : List.of(
                "SELECT pin, name::int FROM names",
                "SELECT id FROM staff WHERE name::int > 0",
                "SELECT regexp_matches('', '(' || name) FROM names",
                "TABLE own_rights")) {
            assertThat(told(nora, sql)).as(sql).contains("ann");
        }
        assertThat(told(nora, "SELECT pin + 2147483647 FROM names")).contains("1 + 2147483647");
    }

    @Test
    void aPolicyQuotesNothingInAnyStatement() throws SQLException {
        run(
                admin,
                "GRANT ALL ON staff TO nora",
                "ALTER TABLE staff ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY",
                "ALTER TABLE staff OWNER TO sam",
                "CREATE POLICY by_pin ON staff USING (pin::int > 0)");
        for (String sql : List.of(
                "SELECT id FROM staff",
                "SELECT id FROM staff WHERE id = 2",
                "SELECT id FROM staff FOR UPDATE",
                "UPDATE staff SET pay = 0 RETURNING 1",
                "DELETE FROM staff RETURNING id",
                "INSERT INTO staff VALUES (2, '', '2', 0) ON CONFLICT (id) DO UPDATE SET pay = 0 RETURNING id")) {
            assertThat(told(team.as("sam"), sql)).as(sql).contains(HIDDEN);
            assertThat(told(nora, sql))
                    .as(sql)
                    .contains("a row policy of table")
                    .doesNotContain(HIDDEN);
            assertThat(failure(nora, sql).getSQLState()).isEqualTo("22P02");
        }
    }

    @Test
    void aPolicyStillNamesASettingThatIsMissing() throws SQLException {
        run(
                admin,
                "GRANT SELECT ON staff TO nora",
                "ALTER TABLE staff ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY tenant ON staff USING (id - current_setting('app.tenant')::int = 0)");
        assertThat(told(nora, "TABLE staff")).contains("app.tenant");
    }

    @Test
    void aRefreshQuotesNothingThatOnlyTheViewsOwnerMaySee() throws SQLException {
        run(
                admin,
                "GRANT \"read-write\" TO nora",
                "CREATE MATERIALIZED VIEW pins AS SELECT pin::int FROM staff WITH NO DATA");
        String refresh = "REFRESH MATERIALIZED VIEW pins";
        assertFails("22P02", () -> run(nora, refresh)).hasMessageContaining(HIDDEN);
        run(admin, "ALTER TABLE staff ENABLE ROW LEVEL SECURITY");
        assertFails("22P02", () -> run(nora, refresh)).hasMessageNotContaining(HIDDEN);
        assertFails("22P02", () -> run(admin, refresh)).hasMessageContaining(HIDDEN);
    }

    @Test
    void aCheckQuotesNothingWhateverTheKindOfItsError() throws SQLException {
        run(
                admin,
                "ALTER TABLE staff ADD CHECK (CASE WHEN pay = 0 THEN current_setting(pin) <> '' END)",
                "DELETE FROM staff WHERE id = 1",
                "GRANT UPDATE (pay) ON staff TO nora");
        assertConcealed("UPDATE staff SET pay = 0 RETURNING 1");
    }

    @Test
    void anAttachedTableQuotesNothingThroughAView() throws SQLException {
        String url = "jdbc:h2:mem:" + UUID.randomUUID();
        try (Connection there = DriverManager.getConnection(url)) {
            run(
                    there,
                    "CREATE TABLE lead (pin VARCHAR) AS VALUES '(777'",
                    "CREATE VIEW pins AS SELECT CAST(pin AS INTEGER) AS pin FROM lead");
            run(
                    admin,
                    "ATTACH '" + url + "' AS crm",
                    "CREATE VIEW most AS SELECT max(pin) FROM crm.pins",
                    "GRANT SELECT ON most TO nora");
            assertConcealed("TABLE most");
            run(admin, "DETACH crm CASCADE");
        }
    }

    @Test
    void aRollupsArithmeticQuotesNoValue() throws SQLException {
        run(
                admin,
                "CREATE TABLE huge AS SELECT CAST(repeat('7', 38) AS DECIMAL(38, 0)) AS n FROM staff",
                "CREATE MATERIALIZED VIEW counted AS SELECT n, count(*) FROM huge GROUP BY n",
                "CREATE VIEW total AS SELECT sum(n) FROM huge",
                "GRANT SELECT ON total TO nora");
        assertThat(rows(nora, "EXPLAIN (RULES) TABLE total")).contains("Rule: RollupRule");
        assertFails("22003", () -> rows(nora, "TABLE total")).hasMessageNotContaining(HIDDEN);
    }

    @Test
    void aConcealedViewIsStillAnsweredByARollup() throws SQLException {
        String totals = "SELECT name, sum(pay * 2) AS total FROM staff GROUP BY name";
        run(
                admin,
                "CREATE MATERIALIZED VIEW kept AS " + totals,
                "CREATE VIEW totals AS " + totals,
                "GRANT SELECT ON totals TO nora");
        assertThat(rows(nora, "EXPLAIN (RULES) TABLE totals")).contains("Rule: RollupRule");
    }
}
