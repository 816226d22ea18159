package dev.asterism.compat.privilege;

import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.asterism.jdbc.AsterismError;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** Each way in which hidden rows could show, through each protocol. The south's rows are hidden from nora, and all hold 777. */
@Timeout(60)
class LeakTest {
    private static final String HIDDEN = "777";

    @TempDir
    Path folder;

    private Team team;
    private Connection admin;
    private Connection nora;

    private void open(Protocol protocol) throws IOException, SQLException {
        team = protocol.open(folder);
        admin = team.admin();
        team.addUsers("nora", "sam");
        run(
                admin,
                "CREATE TABLE keeper (who VARCHAR, region VARCHAR)",
                "INSERT INTO keeper VALUES ('nora', 'north'), ('sam', 'south')",
                "CREATE TABLE shop (id INTEGER PRIMARY KEY, region VARCHAR, code INTEGER, rent INTEGER CHECK (rent > 0))",
                "INSERT INTO shop VALUES (1, 'north', 1, 10), (2, 'south', 777, 777)",
                "CREATE TABLE sale (id INTEGER PRIMARY KEY, shop_id INTEGER REFERENCES shop, amount INTEGER CHECK (amount > 0))",
                "INSERT INTO sale VALUES (1, 1, 5), (777, 2, 777)",
                "CREATE STAR SCHEMA sales ON sale (JOIN shop ON shop_id = shop.id)",
                "CREATE STAR SCHEMA all_sales ON sale (LEFT JOIN shop ON shop_id = shop.id)",
                "CREATE VIEW northern AS SELECT sale.* FROM sale JOIN shop ON shop_id = shop.id WHERE region = 'north'",
                "ALTER TABLE shop ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY own ON shop USING (region IN (SELECT region FROM keeper WHERE who = current_user))",
                "GRANT SELECT ON keeper, shop, sales, all_sales, northern TO nora, sam");
        nora = team.as("nora");
    }

    @AfterEach
    void close() throws SQLException {
        team.close();
    }

    /** All that a failure tells, in any of its fields. Avatica's driver gives the SQLSTATE only within the text. */
    private static String failure(String state, ThrowingCallable action) {
        SQLException failure = catchThrowableOfType(SQLException.class, action);
        assertThat((Throwable) failure).as("a failure with " + state).isNotNull();
        StringBuilder told = new StringBuilder(failure.getSQLState());
        for (Throwable each = failure; each != null; each = each.getCause()) {
            told.append(' ')
                    .append(each.getMessage())
                    .append(each instanceof AsterismError error ? error.detail() : "");
        }
        assertThat(told).contains(state);
        return told.toString();
    }

    private String failure(String state, String sql) {
        return failure(state, () -> run(nora, sql));
    }

    @ParameterizedTest
    @EnumSource
    void aConditionThatCanFailNeverSeesWhatAPolicyHides(Protocol protocol) throws Exception {
        open(protocol);

        assertThat(rows(nora, "SELECT id FROM shop WHERE 1 / (rent - 777) < 1")).containsExactly("1");
        assertThat(rows(nora, "SELECT a.id FROM shop a JOIN shop b ON 1 / (a.rent + b.rent - 1554) < 1"))
                .containsExactly("1");
        assertThat(rows(nora, "SELECT id FROM shop WHERE id = 2 AND CAST(region AS INTEGER) = 1"))
                .isEmpty();
        assertThat(
                        rows(
                                nora,
                                "SELECT who FROM keeper WHERE EXISTS (SELECT 1 FROM shop WHERE 1 / (rent - 773 - length(who)) < 1)"))
                .hasSize(2);
        run(admin, "GRANT UPDATE, DELETE ON shop TO nora");
        run(
                nora,
                "UPDATE shop SET rent = 11 WHERE 1 / (rent - 777) < 1",
                "DELETE FROM shop WHERE 1 / (rent - 777) > 1");
        assertThat(rows(admin, "SELECT rent FROM shop ORDER BY id")).containsExactly("11", HIDDEN);
    }

    @ParameterizedTest
    @EnumSource
    void aConditionThatCanFailNeverSeesWhatAViewOrAStarHides(Protocol protocol) throws Exception {
        open(protocol);

        // A join on text hands no key vector to the scan, which would drop the hidden rows first anyway.
        run(
                admin,
                "CREATE VIEW rents AS SELECT rent FROM shop WHERE region IN (SELECT region FROM keeper WHERE who = 'nora')",
                "GRANT SELECT ON rents TO nora");
        assertThat(rows(nora, "SELECT rent FROM rents WHERE 1 / (rent - 777) < 1"))
                .containsExactly("10");
        for (String relation : List.of("northern", "sales", "all_sales")) {
            assertThat(rows(nora, "SELECT amount FROM " + relation + " WHERE 1 / (amount - 777) < 1"))
                    .as(relation)
                    .containsExactly("5");
            assertThat(rows(nora, "SELECT 1 / (amount - 777), count(*) FROM " + relation + " GROUP BY 1"))
                    .as(relation)
                    .containsExactly("0|1");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aConstantThatFailsDoesSoWhateverIsHidden(Protocol protocol) throws Exception {
        open(protocol);

        for (int guess : List.of(777, 778)) {
            failure("22012", "SELECT * FROM northern WHERE amount = " + guess + " AND id = 1 / 0");
            assertThat(rows(nora, "SELECT id FROM northern WHERE CASE WHEN amount = " + guess + " THEN 1 / 0 END = 1"))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aPolicyOnADimensionFiltersTheStar(Protocol protocol) throws Exception {
        open(protocol);

        assertThat(rows(nora, "SELECT sum(amount) FROM sales UNION ALL SELECT sum(amount) FROM all_sales"))
                .containsExactly("5", "5");
        failure("42501", "SELECT * FROM sale");
    }

    @ParameterizedTest
    @EnumSource
    void storageViewsShowOnlyTablesThatMayBeReadWhole(Protocol protocol) throws Exception {
        open(protocol);

        run(admin, "GRANT SELECT (id) ON sale TO nora", "CHECKPOINT");
        for (String view : List.of("extent_columns", "extents", "table_sizes")) {
            assertThat(rows(nora, "SELECT DISTINCT table_name FROM information_schema." + view))
                    .as(view)
                    .containsExactly("keeper");
        }
        assertThat(rows(admin, "SELECT upper_bound FROM information_schema.extent_columns"))
                .contains(HIDDEN);
    }

    @ParameterizedTest
    @EnumSource
    void explainAnalyzeCountsNoHiddenRow(Protocol protocol) throws Exception {
        open(protocol);

        for (String relation : List.of("shop", "sales", "northern")) {
            List<String> plan = rows(nora, "EXPLAIN ANALYZE SELECT count(*) FROM " + relation);
            assertThat(plan.get(0)).contains("rows=1");
            assertThat(plan.subList(1, plan.size()).toString()).doesNotContain("rows=", "blocks", "keeps");
            assertThat(value(nora, "EXPLAIN (ANALYZE, FORMAT JSON) SELECT count(*) FROM " + relation))
                    .doesNotContain("blocks", "fact_rows");
        }
        assertThat(rows(nora, "EXPLAIN ANALYZE SELECT * FROM keeper").toString())
                .contains("blocks");
    }

    @ParameterizedTest
    @EnumSource
    void aBrokenConstraintQuotesNoHiddenValue(Protocol protocol) throws Exception {
        open(protocol);

        run(admin, "GRANT UPDATE (amount, id) ON sale TO nora", "DELETE FROM sale WHERE id = 1");
        assertThat(failure("23514", "UPDATE sale SET amount = 0"))
                .contains("sale_amount_check")
                .doesNotContain(HIDDEN);
        run(
                admin,
                "CREATE TABLE lease (code INTEGER PRIMARY KEY, n INTEGER, UNIQUE (n))",
                "INSERT INTO lease VALUES (777, 1)",
                "CREATE TABLE payment (code INTEGER REFERENCES lease, n INTEGER, UNIQUE (code, n))",
                "INSERT INTO payment VALUES (777, 1), (777, 2)",
                "GRANT DELETE ON lease TO nora",
                "GRANT UPDATE (n) ON payment TO nora");
        assertThat(failure("23503", "DELETE FROM lease")).doesNotContain(HIDDEN);
        assertThat(failure("23505", "UPDATE payment SET n = 3")).doesNotContain(HIDDEN);
        assertThat(failure("23505", () -> run(admin, "UPDATE payment SET n = 3")))
                .contains(HIDDEN);
    }

    @ParameterizedTest
    @EnumSource
    void aTablesOwnExpressionQuotesNoHiddenOperand(Protocol protocol) throws Exception {
        open(protocol);
        run(
                admin,
                "CREATE TABLE pay (salary INTEGER, bonus INTEGER, tip INTEGER CHECK (tip + salary > 0),"
                        + " total INTEGER GENERATED ALWAYS AS (salary + bonus) STORED)",
                "INSERT INTO pay VALUES (777, 1, 1)",
                "GRANT UPDATE (bonus, tip) ON pay TO nora");
        for (String sql : List.of("UPDATE pay SET bonus = 2147483647", "UPDATE pay SET tip = 2147483647")) {
            assertThat(failure("22003", sql)).contains("pay").doesNotContain(HIDDEN);
            assertThat(failure("22003", () -> run(admin, sql))).contains(HIDDEN);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aViewsOrAPolicysOwnExpressionQuotesNoHiddenValue(Protocol protocol) throws Exception {
        open(protocol);
        run(
                admin,
                "CREATE VIEW doubled AS SELECT id, CAST(amount * 2 AS TINYINT) AS small, amount + 2147483000 AS large FROM sale",
                "GRANT SELECT ON doubled TO nora",
                "CREATE POLICY small ON shop AS RESTRICTIVE USING (CAST(rent AS TINYINT) > 0)");
        assertThat(failure("22003", () -> run(admin, "SELECT large FROM doubled")))
                .contains(HIDDEN);
        for (String sql : List.of("SELECT large FROM doubled", "TABLE sales", "TABLE all_sales")) {
            assertThat(failure("22003", sql)).doesNotContain(HIDDEN);
        }
        assertThat(failure("22003", "SELECT small FROM doubled"))
                .contains("doubled")
                .doesNotContain("1554");
        assertThat(failure("22003", "TABLE shop")).contains("policy").doesNotContain(HIDDEN);
        assertThat(rows(
                                admin,
                                "SELECT error_message FROM information_schema.recent_queries WHERE query NOT LIKE '%large%'")
                        .toString())
                .contains("doubled")
                .doesNotContain(HIDDEN);
    }

    @ParameterizedTest
    @EnumSource
    void explainShowsNoTextOfAnothersViewOrPolicy(Protocol protocol) throws Exception {
        open(protocol);
        run(
                admin,
                "CREATE VIEW masked AS SELECT md5(who || 'salt777') AS who FROM keeper",
                "CREATE POLICY not_that ON shop AS RESTRICTIVE USING (code <> 777)",
                "GRANT SELECT ON masked TO nora");
        for (String relation : List.of("masked", "shop", "northern", "sales")) {
            for (String explain : List.of("EXPLAIN", "EXPLAIN (FORMAT JSON, RULES)")) {
                assertThat(rows(nora, explain + " TABLE " + relation).toString())
                        .contains("Exec")
                        .doesNotContain(HIDDEN, "north", "keeper");
            }
        }
        run(admin, "ALTER VIEW masked OWNER TO nora");
        assertThat(rows(nora, "EXPLAIN TABLE masked").toString()).contains("salt777");
    }

    @ParameterizedTest
    @EnumSource
    void aReplacedViewNeverRunsAsItsOldOwner(Protocol protocol) throws Exception {
        open(protocol);
        run(admin, "GRANT \"read-write\" TO nora");
        nora.setAutoCommit(false);
        run(nora, "CREATE OR REPLACE VIEW northern AS SELECT rent FROM shop");
        run(admin, "REVOKE SELECT ON northern FROM sam");
        assertThat(rows(nora, "TABLE northern")).containsExactly("10");
        nora.rollback();
    }

    @ParameterizedTest
    @EnumSource
    void anUpsertTellsNothingOfAHiddenRow(Protocol protocol) throws Exception {
        open(protocol);

        run(admin, "GRANT INSERT, UPDATE ON shop TO nora");
        String upsert = "INSERT INTO shop VALUES (2, 'north', 0, 1) ON CONFLICT (id) DO UPDATE SET region = 'north'";
        failure("42501", upsert + " WHERE 1 / (shop.rent - 777) < 1");
        failure("42501", upsert + " RETURNING rent");
    }

    @ParameterizedTest
    @EnumSource
    void aRollupAnswersOnlyWithVisibleRows(Protocol protocol) throws Exception {
        open(protocol);
        run(
                admin,
                "CREATE MATERIALIZED VIEW totals AS SELECT region, sum(amount) AS total FROM sales GROUP BY region",
                "CREATE MATERIALIZED VIEW rents AS SELECT region, code, sum(rent) AS total FROM shop GROUP BY 1, 2",
                "CHECKPOINT");
        assertThat(rows(admin, "EXPLAIN SELECT sum(amount) FROM sales").toString())
                .contains("totals");
        assertThat(rows(nora, "SELECT sum(amount) FROM sales UNION ALL SELECT sum(rent) FROM shop"))
                .containsExactly("5", "10");
        String prying = "SELECT sum(rent) FROM shop WHERE 1 / (code - 777) < 1";
        assertThat(rows(nora, "EXPLAIN (RULES) " + prying)).contains("Rule: RollupRule");
        assertThat(rows(nora, prying)).containsExactly("10");
        assertThat(rows(nora, "SELECT * FROM information_schema.rollups")).isEmpty();
        run(admin, "CREATE TABLE visit AS SELECT i % 3 AS door FROM generate_series(1, 20000) g (i)");
        rows(admin, "SELECT door, count(*) FROM visit GROUP BY door");
        assertThat(rows(admin, "SELECT * FROM information_schema.rollup_advice"))
                .isNotEmpty();
        run(admin, "GRANT SELECT ON visit TO nora");
        assertThat(rows(nora, "SELECT * FROM information_schema.rollup_advice")).isEmpty();
        failure("42501", "SELECT * FROM totals");
    }

    @ParameterizedTest
    @EnumSource
    void aMaterializedViewIsFilledAsItsOwner(Protocol protocol) throws Exception {
        open(protocol);
        run(admin, "GRANT \"read-write\" TO nora", "GRANT CREATE ON SCHEMA public TO sam");
        run(
                nora,
                "CREATE FUNCTION most() RETURNS INTEGER RETURN (SELECT max(rent) FROM shop)",
                "CREATE MATERIALIZED VIEW kept AS SELECT rent, most() FROM shop",
                "CREATE MATERIALIZED VIEW summed AS SELECT code, sum(rent) FROM shop GROUP BY code");
        assertThat(rows(nora, "TABLE kept")).containsExactly("10|10");
        run(admin, "REFRESH MATERIALIZED VIEW kept", "REFRESH MATERIALIZED VIEW summed");
        assertThat(rows(nora, "TABLE kept")).containsExactly("10|10");
        assertThat(rows(nora, "TABLE summed")).containsExactly("1|10");
        assertThat(rows(nora, "SELECT kind, row_count FROM information_schema.rollups WHERE rollup_name = 'summed'"))
                .containsExactly("STORED|1");
        run(team.as("sam"), "CREATE MATERIALIZED VIEW own AS SELECT rent FROM shop");
        failure("42501", () -> run(team.as("sam"), "CREATE MATERIALIZED VIEW other AS SELECT amount FROM sale"));
        failure("42501", () -> run(team.as("sam"), "CREATE MATERIALIZED VIEW other AS SELECT sum(amount) FROM sale"));
    }

    @ParameterizedTest
    @EnumSource
    void aRollupTellsNothingToAnOwnerWhoSeesOnlyAPart(Protocol protocol) throws Exception {
        open(protocol);
        String query = "SELECT region, sum(rent) FROM shop GROUP BY region";
        run(admin, "CREATE MATERIALIZED VIEW rents AS " + query);
        assertThat(rows(admin, "EXPLAIN " + query).toString()).contains("Answered from rollup");
        run(admin, "ALTER MATERIALIZED VIEW rents OWNER TO nora");
        assertThat(rows(admin, "EXPLAIN " + query).toString()).contains("its owner may not read all");
        assertThat(rows(nora, "TABLE rents")).containsExactly("north|10");
        assertThat(rows(nora, "SELECT row_count FROM information_schema.rollups"))
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void anExportHoldsOnlyVisibleRows(Protocol protocol) throws Exception {
        open(protocol);

        Path file = Files.createDirectories(folder.resolve("files")).resolve("shops.csv");
        failure("42501", "COPY shop TO '" + file + "'");
        run(admin, "GRANT \"read-write\" TO nora");
        run(nora, "COPY shop TO '" + file + "'");
        assertThat(file).content().contains("north").doesNotContain(HIDDEN);
        run(nora, "CREATE TABLE copied AS SELECT * FROM shop");
        assertThat(value(nora, "SELECT count(*) FROM copied")).isEqualTo("1");
        failure("42501", "BACKUP TO '" + file.resolveSibling("copy") + "'");
        failure("42501", "CREATE SNAPSHOT everything");
    }

    @Test
    void copyAndCursorsOfPostgresqlsProtocolHoldOnlyVisibleRows() throws Exception {
        open(Protocol.POSTGRESQL);

        CopyManager copier = nora.unwrap(PGConnection.class).getCopyAPI();
        StringWriter copied = new StringWriter();
        copier.copyOut("COPY shop TO STDOUT", copied);
        assertThat(copied).hasToString("1\tnorth\t1\t10\n");
        failure("42501", () -> copier.copyOut("COPY sale TO STDOUT", copied));
        failure("42501", () -> copier.copyIn("COPY sale FROM STDIN"));
        run(admin, "GRANT INSERT ON shop TO nora");
        failure("42501", () -> copier.copyIn("COPY shop FROM STDIN", new StringReader("3\tsouth\t1\t1\n")));
        assertThat(failure("23505", () -> copier.copyIn("COPY shop FROM STDIN", new StringReader("2\tnorth\t1\t1\n"))))
                .doesNotContain(HIDDEN, "south");

        run(
                nora,
                "DECLARE rents CURSOR WITH HOLD FOR SELECT rent FROM shop",
                "PREPARE keepers AS SELECT * FROM keeper");
        assertThat(rows(nora, "FETCH ALL FROM rents")).containsExactly("10");
        failure("42501", "DECLARE sales CURSOR WITH HOLD FOR SELECT * FROM sale");
        failure("42501", "PREPARE sales AS SELECT * FROM sale");
        run(admin, "REVOKE SELECT ON keeper FROM nora");
        failure("42501", "EXECUTE keepers");
    }

    @ParameterizedTest
    @EnumSource
    void aWriterCannotChangeADefinitionToSeeHiddenRows(Protocol protocol) throws Exception {
        open(protocol);

        run(
                admin,
                "GRANT \"read-write\" TO nora",
                "CREATE FUNCTION allowed() RETURNS BOOLEAN RETURN false",
                "CREATE POLICY by_function ON shop USING (allowed())");
        for (String change : List.of(
                "ALTER TABLE shop DISABLE ROW LEVEL SECURITY",
                "DROP POLICY own ON shop",
                "CREATE OR REPLACE FUNCTION allowed() RETURNS BOOLEAN RETURN true",
                "ALTER TABLE shop ADD CHECK (rent < 100)",
                "CREATE UNIQUE INDEX ON shop (rent)",
                "ALTER TABLE shop OWNER TO nora",
                "TRUNCATE shop CASCADE",
                "DROP SCHEMA public CASCADE")) {
            assertThat(failure("42501", change)).doesNotContain(HIDDEN);
        }
        run(nora, "CREATE OR REPLACE VIEW northern AS SELECT rent FROM shop");
        assertThat(rows(nora, "SELECT * FROM northern")).containsExactly("10");
    }

    @ParameterizedTest
    @EnumSource
    void metadataShowsOnlyWhatMayBeUsed(Protocol protocol) throws Exception {
        open(protocol);

        run(
                admin,
                "CREATE SCHEMA vault",
                "CREATE TABLE vault.merger (target VARCHAR)",
                "CREATE TABLE staff (name VARCHAR, salary INTEGER CHECK (salary > 1) UNIQUE)",
                "CREATE SEQUENCE merger_number",
                "GRANT SELECT (name) ON staff TO nora");
        DatabaseMetaData metadata = nora.getMetaData();
        List<String> shown = new ArrayList<>(rows(metadata.getColumns(null, null, "%", "%")));
        shown.addAll(rows(metadata.getSchemas()));
        shown.addAll(rows(metadata.getTables(null, null, "%", null)));
        shown.addAll(rows(nora, "SHOW TABLES"));
        shown.addAll(rows(nora, "DESCRIBE staff"));
        for (String view : rows(
                nora, "SELECT table_name FROM information_schema.tables WHERE table_schema = 'information_schema'")) {
            shown.addAll(rows(nora, "SELECT * FROM information_schema." + view));
        }
        shown.add(failure("42703", "SELECT salery FROM staff"));
        shown.add(failure("42P01", "SELECT * FROM mergers"));
        assertThat(shown.toString())
                .contains("staff", "northern")
                .doesNotContain("vault", "merger_number", "|merger", "salary", "'north'", "|sale|");
        for (String probe : List.of(
                "DESCRIBE sale",
                "SHOW CREATE VIEW northern",
                "SHOW TABLES FROM vault",
                "SELECT nothing FROM sale",
                "SELECT * FROM vault.nothing")) {
            failure("42501", probe);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"EMBEDDED", "POSTGRESQL"})
    void pgCatalogShowsOnlyWhatMayBeUsed(Protocol protocol) throws Exception {
        open(protocol);
        run(
                admin,
                "CREATE ROLE merger_team",
                "CREATE SCHEMA vault AUTHORIZATION merger_team",
                "CREATE TYPE vault.stage AS ENUM ('merger')",
                "CREATE FUNCTION vault.price() RETURNS VARCHAR RETURN 'merger'",
                "CREATE TABLE vault.merger (target VARCHAR PRIMARY KEY DEFAULT 'merger', n SERIAL)",
                "COMMENT ON TABLE vault.merger IS 'merger'",
                "CREATE TABLE staff (name VARCHAR REFERENCES vault.merger, salary INTEGER CHECK (salary > 1) UNIQUE)",
                "COMMENT ON COLUMN staff.salary IS 'salary'",
                "CREATE INDEX paid ON staff (name) WHERE salary > 1",
                "ALTER TABLE staff ADD band INTEGER GENERATED ALWAYS AS (salary / 1000) STORED",
                "GRANT SELECT (name, band) ON staff TO nora",
                "GRANT SELECT ON staff TO merger_team",
                "ALTER ROLE merger_team SET app.deal = 'merger'",
                "ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO merger_team");
        List<String> shown = new ArrayList<>();
        for (String relation : rows(nora, "SELECT oid::regclass::text FROM pg_class WHERE relnamespace = 11")) {
            rows(nora, "SELECT * FROM " + relation).forEach(row -> shown.add(relation + ": " + row));
        }
        for (String oid : rows(
                admin,
                "SELECT oid FROM pg_class UNION SELECT oid FROM pg_type UNION SELECT oid FROM pg_proc UNION SELECT oid FROM"
                        + " pg_constraint UNION SELECT oid FROM pg_roles UNION SELECT oid FROM pg_namespace ORDER BY 1 DESC LIMIT 60")) {
            shown.addAll(rows(
                    nora,
                    "SELECT format_type(o, NULL), o::regclass::text, o::regprocedure::text, o::regnamespace::text, pg_get_userbyid(o),"
                            + " pg_get_viewdef(o), pg_get_indexdef(o), pg_get_constraintdef(o), pg_get_functiondef(o), obj_description(o)"
                            + " FROM (SELECT %s::oid AS o) given".formatted(oid)));
        }
        assertThat(shown)
                .anyMatch(row -> row.contains("staff"))
                .filteredOn(row -> row.matches("(?s).*(vault|merger|salary|'north'|who = |SCRAM).*"))
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aCachedPlanServesEachRoleItsOwnRows(Protocol protocol) throws Exception {
        open(protocol);

        run(admin, "CREATE POLICY everything ON shop TO sam USING (true)");
        String query = "SELECT sum(rent) FROM shop WHERE id > 0";
        for (int round = 0; round < 2; round++) {
            assertThat(value(admin, query)).isEqualTo("787");
            assertThat(value(team.as("sam"), query)).isEqualTo("787");
            assertThat(value(nora, query)).isEqualTo("10");
            rows(admin, "SELECT * FROM sale");
            failure("42501", "SELECT * FROM sale");
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "POST_QUERY")
    void aRevokeReachesAPreparedStatementInAnOpenTransaction(Protocol protocol) throws Exception {
        open(protocol);

        nora.setAutoCommit(false);
        try (PreparedStatement statement = nora.prepareStatement("SELECT region FROM keeper WHERE who = ?")) {
            statement.setString(1, "sam");
            assertThat(rows(statement.executeQuery())).containsExactly("south");
            run(admin, "ALTER TABLE keeper ENABLE ROW LEVEL SECURITY");
            assertThat(rows(statement.executeQuery())).isEmpty();
            run(admin, "REVOKE SELECT ON keeper FROM nora");
            failure("42501", statement::executeQuery);
        }
        nora.rollback();
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "POST_QUERY")
    void describingNeedsWhatRunningDoes(Protocol protocol) throws Exception {
        open(protocol);

        run(admin, "GRANT SELECT (id) ON sale TO nora");
        for (String sql : List.of("SELECT amount FROM sale", "DELETE FROM shop RETURNING id", "BACKUP TO 'copy'")) {
            failure("42501", () -> {
                try (PreparedStatement statement = nora.prepareStatement(sql)) {
                    statement.getMetaData();
                }
            });
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "POST_QUERY")
    void theReadersSearchPathChangesNoPolicy(Protocol protocol) throws Exception {
        open(protocol);

        run(
                admin,
                "CREATE FUNCTION own_region() RETURNS VARCHAR LANGUAGE sql AS 'SELECT region FROM keeper WHERE who = current_user'",
                "CREATE POLICY by_function ON shop USING (region = own_region())",
                "GRANT TEMP ON DATABASE asterism TO nora");
        run(nora, "CREATE TEMP TABLE keeper AS SELECT 'nora' AS who, 'south' AS region");
        assertThat(rows(nora, "SELECT rent FROM shop")).containsExactly("10");
    }

    @ParameterizedTest
    @EnumSource
    void anAttachedDatabaseNeedsAGrant(Protocol protocol) throws Exception {
        open(protocol);

        String url = "jdbc:h2:mem:" + UUID.randomUUID();
        try (Connection there = DriverManager.getConnection(url)) {
            run(there, "CREATE TABLE lead (n INTEGER) AS VALUES 777", "CREATE TABLE town (n INTEGER) AS VALUES 1");
            run(
                    admin,
                    "ATTACH '" + url + "' AS crm",
                    "CREATE VIEW leads AS SELECT count(*) AS n FROM crm.lead",
                    "GRANT SELECT ON leads TO nora");
            failure("42501", "SELECT * FROM crm.town");
            assertThat(value(nora, "SELECT n FROM leads")).isEqualTo("1");
            run(admin, "GRANT USAGE ON SCHEMA crm TO nora", "GRANT SELECT ON crm.town TO nora");
            assertThat(value(nora, "SELECT * FROM crm.town")).isEqualTo("1");
            assertThat(rows(nora, "SHOW TABLES FROM crm")).containsExactly("TOWN|FOREIGN");
            failure("42501", "SELECT * FROM crm.lead");
            run(admin, "GRANT SELECT ON ALL TABLES IN SCHEMA crm TO nora", "GRANT SELECT ON DATABASE crm TO sam");
            assertThat(value(nora, "SELECT * FROM crm.lead")).isEqualTo(HIDDEN);
            assertThat(value(team.as("sam"), "SELECT * FROM crm.lead")).isEqualTo(HIDDEN);
            run(admin, "DETACH crm CASCADE", "ATTACH '" + url + "' AS crm");
            failure("42501", "SELECT * FROM crm.town");
            run(admin, "DETACH crm");
        }
    }
}
