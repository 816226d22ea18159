package dev.asterism.compat.rollup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.Sql;
import dev.asterism.engine.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a user sees of materialized views: which queries they answer, what they say, and what they keep. */
class RollupTest {
    private static final String MONTHLY = """
            CREATE MATERIALIZED VIEW monthly AS
            SELECT date_trunc('month', sold) AS month, shop_id, city, sum(amount) AS amount, min(amount) AS least
            FROM sale JOIN shop USING (shop_id) GROUP BY 1, 2, 3""";

    private static final String BY_CITY =
            "SELECT city, sum(amount) FROM sale JOIN shop USING (shop_id) GROUP BY city ORDER BY 1";

    @TempDir
    Path folder;

    private Connection connection;

    @BeforeEach
    void fill() throws SQLException {
        connection = open();
        run(
                "CREATE TABLE shop (shop_id INTEGER PRIMARY KEY, city VARCHAR, floors INTEGER)",
                "CREATE TABLE sale (id INTEGER, shop_id INTEGER NOT NULL REFERENCES shop, sold TIMESTAMP NOT NULL, amount DECIMAL(9, 2))",
                "INSERT INTO shop SELECT i, 'city ' || i % 3, i % 4 FROM generate_series(0, 19) AS g (i)",
                "INSERT INTO sale SELECT i, i % 20, TIMESTAMP '2024-01-01' + i * INTERVAL '10 minutes', i % 997 / 4.0"
                        + " FROM generate_series(1, 40000) AS g (i)");
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    @Test
    void createSaysWhichKindItMadeAndWhy() throws SQLException {
        assertThat(notice(MONTHLY)).contains("is a rollup");
        assertThat(notice("CREATE MATERIALIZED VIEW middle AS SELECT median(amount) FROM sale"))
                .contains("is no rollup", "median");
        assertThat(notice("CREATE MATERIALIZED VIEW recent AS SELECT count(*) FROM sale WHERE sold > now()"))
                .contains("depends on the time");
        assertThat(rows("SELECT rollup_name, kind FROM information_schema.rollups ORDER BY 1"))
                .containsExactly("middle|STORED", "monthly|ROLLUP", "recent|STORED");
        assertThat(plan("SELECT median(amount) FROM sale")).doesNotContain("middle");
        assertThat(
                        notice(
                                "CREATE MATERIALIZED VIEW few AS SELECT count(*) FROM sale TABLESAMPLE BERNOULLI (5) REPEATABLE (1)"))
                .contains("is no rollup", "sample");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TABLE monthly",
                BY_CITY,
                "SELECT avg(amount), count(*), count(DISTINCT shop_id), min(amount) FROM sale",
                "SELECT extract(quarter FROM sold), city, sum(amount) FROM shop JOIN sale USING (shop_id) GROUP BY ROLLUP (1, 2)",
                "SELECT floors, sum(amount) FROM sale JOIN shop USING (shop_id) WHERE sold >= '2024-03-01' GROUP BY 1",
                "SELECT sum(CASE WHEN city = 'city 1' THEN amount ELSE 0 END) FROM sales",
                "SELECT * FROM shop WHERE floors * 1000 < (SELECT count(*) FROM sale WHERE sale.shop_id = shop.shop_id)",
                "WITH t AS (SELECT shop_id, sum(amount) s FROM sale GROUP BY 1) SELECT * FROM t WHERE s > (SELECT avg(s) FROM t)"
            })
    void answersTheseAfterChanges(String sql) throws SQLException {
        run("CREATE STAR SCHEMA sales ON sale (JOIN shop ON sale.shop_id = shop.shop_id)", MONTHLY);
        assertAnswered(sql);
        run(
                "DELETE FROM sale WHERE id BETWEEN 500 AND 505",
                "INSERT INTO sale VALUES (0, 3, '2031-01-01', NULL)",
                "UPDATE sale SET amount = amount + 1 WHERE id = 700");
        assertAnswered(sql);
    }

    @Test
    void explainSaysWhyOneIsNotUsedAndWhatCameFromBaseRows() throws SQLException {
        run(MONTHLY, "CREATE MATERIALIZED VIEW total AS SELECT sum(amount) FROM sale");
        assertThat(plan("SELECT max(id) FROM sale")).contains("Rollup monthly was not used: it has no max of id");
        assertThat(plan("SELECT sum(amount) FROM sale"))
                .contains("Answered from rollup total", "monthly was not used: total is no larger");
        run("BEGIN", "UPDATE shop SET city = 'elsewhere' WHERE shop_id = 4");
        assertThat(plan("ANALYZE " + BY_CITY)).contains("Rollup monthly was corrected from 4000 base rows");
        assertThat(rows("SELECT current_share FROM information_schema.rollups ORDER BY rollup_name"))
                .containsExactly("0.95", "1");
        assertAnswered(BY_CITY);
        run("UPDATE shop SET floors = 9");
        assertThat(plan("ANALYZE " + BY_CITY)).contains("from 4000 base rows");
        run("UPDATE shop SET city = 'everywhere'");
        assertThat(plan(BY_CITY)).contains("monthly was not used: too much has changed");
        assertThat(rows(BY_CITY)).singleElement().asString().startsWith("everywhere|");
    }

    @Test
    void aCachedPlanServesOnlyTheValuesThatItsRollupCovers() throws SQLException {
        run("CREATE MATERIALIZED VIEW late AS SELECT shop_id, count(*) FROM sale WHERE shop_id >= 10 GROUP BY 1");
        try (PreparedStatement query = connection.prepareStatement("SELECT count(*) FROM sale WHERE shop_id >= ?")) {
            for (int least : List.of(12, 9, 10, 3, 11)) {
                query.setInt(1, least);
                assertThat(Sql.rows(query.executeQuery())).containsExactly(Integer.toString((20 - least) * 2000));
            }
        }
        assertThat(rows("SELECT uses FROM information_schema.rollups")).containsExactly("3");
    }

    @Test
    void aRollupThatFailsOnARowHindersNeitherWritersNorQueries() throws SQLException {
        run("CREATE MATERIALIZED VIEW ratio AS SELECT shop_id, sum(1000 / id) FROM sale GROUP BY 1");
        run("INSERT INTO sale VALUES (0, 3, '2024-01-01', 1)", "CHECKPOINT");
        assertThat(rows("SELECT sum(1000 / id) > 0 FROM sale WHERE shop_id = 4"))
                .containsExactly("true");
        Sql.assertFails("22012", () -> rows("TABLE ratio"));
        run("DELETE FROM sale WHERE id = 0", "CHECKPOINT");
        assertAnswered("TABLE ratio");
    }

    @Test
    void aGroupThatIsGoneRaisesNoError() throws SQLException {
        run(MONTHLY, "BEGIN", "DELETE FROM sale WHERE shop_id = 0");
        assertAnswered("SELECT 100 / shop_id, count(*) FROM sale GROUP BY 1");
        run("ROLLBACK", "CREATE MATERIALIZED VIEW keys AS SELECT shop_id, sum(shop_id) FROM sale GROUP BY 1");
        run("BEGIN", "DELETE FROM sale WHERE shop_id = 0");
        assertAnswered("SELECT 100 / sum(shop_id) FROM sale GROUP BY shop_id HAVING 100000 / sum(shop_id) > 0");
    }

    @Test
    void aRemovedExtremeIsNotServed() throws SQLException {
        run(MONTHLY, "DELETE FROM sale WHERE amount = 0");
        assertThat(rows("SELECT min(amount) FROM sale")).containsExactly("0.25");
        run("BEGIN", "DELETE FROM sale WHERE amount = 0.25");
        assertThat(plan("SELECT min(amount) FROM sale")).contains("too large to compute again");
        run("COMMIT");
        run("CHECKPOINT");
        assertAnswered("SELECT min(amount) FROM sale");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"min(amount)", "max(-id)", "sum(CAST(amount AS DOUBLE))", "var_pop(CAST(shop_id AS DOUBLE))"})
    void onlyTheGroupThatLostARowIsComputedAgain(String total) throws SQLException {
        String sql = "SELECT shop_id, %s FROM sale GROUP BY 1".formatted(total);
        run("INSERT INTO sale VALUES (0, 3, '2024-01-01', -1)", "CREATE MATERIALIZED VIEW m AS " + sql);
        run("BEGIN", "DELETE FROM sale WHERE id = 0");
        assertThat(plan("ANALYZE " + sql)).contains("corrected from 2001 base rows");
        assertThat(plan("ANALYZE " + sql)).contains("corrected from 0 base rows");
        assertAnswered(sql);
        run("COMMIT");
        assertAnswered(sql);
        connection.close();
        connection = open();
        assertThat(plan("ANALYZE " + sql)).contains("corrected from 0 base rows");
        assertAnswered(sql);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ARRAY[shop_id]",
                "shop_id > 0",
                "nullif(shop_id, 0)",
                "CAST(shop_id AS CHAR(4))",
                "CAST(CAST(shop_id AS VARCHAR) AS VARBINARY)",
                "to_jsonb(shop_id)",
                "round(CAST(shop_id AS NUMERIC), id % 3)",
                "shop_id * INTERVAL '1 day'",
                "CASE WHEN shop_id > 0 THEN shop_id ELSE CAST('NaN' AS DOUBLE) END"
            })
    void aDamagedGroupIsFoundWhateverItsKey(String key) throws SQLException {
        String sql = "SELECT min(id), count(*) FROM sale GROUP BY " + key;
        run("CREATE MATERIALIZED VIEW m AS " + sql, "DELETE FROM sale WHERE id = 20");
        assertAnswered(sql);
    }

    @Test
    void aSumOfNumericIsSubtractedFromUnlessItsScaleMayHaveGone() throws SQLException {
        String sql =
                "SELECT kind, CAST(sum(n) AS VARCHAR), CAST(avg(n) AS VARCHAR), CAST(var_pop(n) AS VARCHAR) FROM t GROUP BY 1";
        run(
                "CREATE TABLE t (id INTEGER, kind INTEGER, n NUMERIC)",
                "INSERT INTO t SELECT i, i % 2, i * 0.25 FROM generate_series(1, 100) AS g (i)",
                "INSERT INTO t VALUES (-1, 0, 1), (-2, 0, 0.125), (-3, 1, 'NaN'), (-4, 2, 'Infinity'), (-5, 2, 7), (-6, 2, NULL)",
                "CREATE MATERIALIZED VIEW m AS " + sql);
        int[][] idsAndBaseRows = {{-1, 1}, {-2, 51}, {2, 1}, {-3, 51}, {-4, 3}, {-5, 2}, {-6, 1}};
        for (int[] step : idsAndBaseRows) {
            run("BEGIN", "DELETE FROM t WHERE id = " + step[0]);
            assertThat(plan("ANALYZE " + sql)).contains("corrected from %d base rows".formatted(step[1]));
            assertAnswered(sql);
            assertAnswered("SELECT CAST(sum(n) AS VARCHAR) FROM t");
            run("COMMIT", "CHECKPOINT");
        }
    }

    @Test
    void aUniqueIndexIsShownWithItsViewAndSaysWhenItIsChecked() throws SQLException {
        run(MONTHLY);
        assertThat(notice("CREATE UNIQUE INDEX once ON monthly (month, shop_id)"))
                .contains("at each REFRESH");
        assertThat(rows("SHOW CREATE VIEW monthly"))
                .last()
                .asString()
                .startsWith("CREATE UNIQUE INDEX once ON public.monthly");
    }

    @Test
    void zonedKeysServeOnlyTheirOwnZone() throws SQLException {
        String daily = "SELECT (sold AT TIME ZONE 'UTC')::date, count(*) FROM sale GROUP BY 1";
        run("CREATE MATERIALIZED VIEW daily AS " + daily);
        assertAnswered(daily);
        run("SET TIME ZONE 'Asia/Tokyo'");
        assertThat(plan(daily)).contains("it holds the times of zone UTC");
    }

    @Test
    void obeysPrivilegesAndRowPolicies() throws SQLException {
        run(
                MONTHLY,
                "CREATE ROLE manager",
                // Only the table's owner is shown a plan that holds its policy.
                "ALTER TABLE shop OWNER TO manager, ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY",
                "CREATE POLICY own ON shop TO manager USING (city = 'city 1')");
        assertAnswered(BY_CITY);
        run("SET ROLE manager");
        Sql.assertFails("42501", () -> rows(BY_CITY));
        Sql.assertFails("42501", () -> rows("TABLE monthly"));
        Sql.assertFails("42501", () -> run("REFRESH MATERIALIZED VIEW monthly"));
        run("RESET ROLE", "GRANT SELECT ON sale, monthly TO manager", "SET ROLE manager");
        assertAnswered(BY_CITY);
        assertThat(rows(BY_CITY)).singleElement().asString().startsWith("city 1|");
        // Only a hidden shop would make this fail.
        assertAnswered(
                "SELECT count(*) FROM sale JOIN shop USING (shop_id) WHERE 1 / (length(city) + ascii(right(city, 1)) - 56) < 9");
        assertThat(plan("ANALYZE " + BY_CITY)).doesNotContain("base rows");
        assertThat(rows("TABLE information_schema.rollups")).isEmpty();
        assertThat(rows("TABLE information_schema.rollup_advice")).isEmpty();
    }

    @Test
    void isReadyAfterARestartAndCheckedAndDroppedWithItsFiles() throws Exception {
        String fine = "SELECT id / 3, sum(amount) FROM sale GROUP BY 1";
        run("CREATE MATERIALIZED VIEW fine AS " + fine, "CHECKPOINT", "DELETE FROM sale WHERE id < 9");
        connection.close();
        assertThat(Database.check(folder).problems()).isEmpty();
        connection = open();
        assertAnswered(fine);
        connection.close();

        Path groups = filesOf(".groups").get(0);
        byte[] bytes = Files.readAllBytes(groups);
        bytes[bytes.length / 2] ^= 1;
        Files.write(groups, bytes);
        assertThat(Database.check(folder).problems())
                .singleElement()
                .asString()
                .contains(groups.getFileName().toString());
        connection = open();
        run("REFRESH MATERIALIZED VIEW fine");
        assertAnswered(fine);
        assertThat(groups).doesNotExist();
        run("DROP MATERIALIZED VIEW fine", "CHECKPOINT");
        assertThat(filesOf(".groups")).isEmpty();
        assertThat(filesOf(".rollup")).isEmpty();
    }

    @Test
    void theBackgroundCatchesUpByItself() throws Exception {
        run(MONTHLY, "INSERT INTO sale SELECT * FROM sale");
        Sql.await(() -> plan(BY_CITY).contains("Answered from rollup"));
        assertAnswered(BY_CITY);
    }

    @Test
    void adviceCoversTheQueriesThatRanWithOtherLiterals() throws SQLException {
        String query =
                "SELECT extract(month FROM sold), avg(-amount) FROM sale JOIN shop USING (shop_id) WHERE \"city\" = 'city %d' GROUP BY 1";
        rows(query.formatted(1));
        rows("SELECT floors, count(*) FROM sale JOIN shop USING (shop_id) GROUP BY 1");
        rows("SELECT id, sum(amount) FROM sale GROUP BY id");
        List<String> advice = rows("SELECT statement FROM information_schema.rollup_advice");
        assertThat(advice).isNotEmpty().noneMatch(statement -> statement.contains("sale.id"));
        run(advice.toArray(String[]::new));
        assertAnswered(query.formatted(2));
        assertThat(rows("SELECT statement FROM information_schema.rollup_advice"))
                .noneMatch(statement -> statement.contains("city"));
    }

    @Test
    void oneWithABinaryLiteralIsReadyAfterARestart() throws SQLException {
        String tagged = "SELECT count(*) FROM tag WHERE code = '\\x01' GROUP BY weight";
        run(
                "CREATE TABLE tag AS SELECT CAST('\\x01' AS VARBINARY) AS code, 1.5e0 AS weight",
                "CREATE MATERIALIZED VIEW tagged AS " + tagged);
        connection.close();
        connection = open();
        assertAnswered(tagged);
    }

    private void assertAnswered(String sql) throws SQLException {
        assertThat(plan(sql)).contains("Answered from rollup");
        List<String> answer = rows(sql);
        run("SET rollups = off");
        assertThat(plan(sql)).doesNotContain("ollup");
        assertThat(answer.stream().sorted().toList())
                .isNotEmpty()
                .isEqualTo(rows(sql).stream().sorted().toList());
        run("SET rollups = on");
    }

    private List<Path> filesOf(String suffix) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(suffix)).toList();
        }
    }

    private String notice(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
            return statement.getWarnings().getMessage();
        }
    }

    private Connection open() throws SQLException {
        return DriverManager.getConnection("jdbc:asterism:file:" + folder + "?time_zone=UTC");
    }

    private String plan(String sql) throws SQLException {
        return String.join("\n", rows("EXPLAIN " + sql));
    }

    private List<String> rows(String sql) throws SQLException {
        return Sql.rows(connection, sql);
    }

    private void run(String... statements) throws SQLException {
        Sql.run(connection, statements);
    }
}
