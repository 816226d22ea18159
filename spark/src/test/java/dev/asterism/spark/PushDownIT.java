package dev.asterism.spark;

import static dev.asterism.spark.Sparks.plan;
import static dev.asterism.spark.Sparks.rows;
import static dev.asterism.spark.Sparks.use;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PushDownIT {
    private static final String OVERFLOW = "overflow";

    private final SparkSession spark = Sparks.local();

    @TempDir
    Path database;

    @Test
    void generatedQueriesGiveTheSameRowsWithPushDownOnAndOff() throws Exception {
        compare(1, 80);
    }

    @Test
    @Tag("long")
    void manyMoreDo() throws Exception {
        compare(Long.getLong("seed", 2), Integer.getInteger("queries", 400));
    }

    /** Off, the star is Spark's own join of the tables, so the connector's plan for it is checked too. */
    private void compare(long seed, int count) throws SQLException {
        QueryGenerator generator = new QueryGenerator(seed);
        Engine.run(database, generator.script());
        String off = use(spark, database, "push_down=false");
        String on = use(spark, database);
        spark.conf().set("spark.sql.session.timeZone", "America/New_York");
        Dataset<Row> joined = spark.sql(QueryGenerator.starAsJoins(off));
        joined.localCheckpoint().createOrReplaceTempView("joined");

        Map<String, Integer> uses = new TreeMap<>();
        for (int i = 0; i < count; i++) {
            boolean star = i % 2 == 1;
            boolean ansi = i % 3 != 0;
            spark.conf().set("spark.sql.ansi.enabled", ansi);
            String sql = generator.query(star);
            Dataset<Row> pushed = spark.sql(sql.replace("$source", on + (star ? ".star" : ".fact")));
            List<String> expected = outcome(spark.sql(sql.replace("$source", star ? "joined" : off + ".fact")));
            List<String> actual = outcome(pushed);
            // A row that overflows may be one that a pushed filter drops first. Spark promises no order either.
            if (!expected.equals(List.of(OVERFLOW)) || !sql.contains("WHERE")) {
                assertThat(actual).as("seed %d, ANSI %b: %s", seed, ansi, sql).isEqualTo(expected);
            }
            String plan = pushed.queryExecution().executedPlan().toString();
            Map.of(
                            "filters", plan.matches("(?s).*PushedFilters: \\[[^\\]].*"),
                            "aggregates", plan.contains("PushedAggregates"),
                            "aggregates on a star", plan.contains("Asterism: StarJoinExec"),
                            "left to Spark", plan.contains("Filter "),
                            "overflows", actual.equals(List.of(OVERFLOW)),
                            "rows", actual.size() > 1)
                    .forEach((feature, used) -> uses.merge(feature, used ? 1 : 0, Integer::sum));
        }
        System.out.println("Of " + count + " generated queries: " + uses);
        assertThat(uses).doesNotContainValue(0);
    }

    /** Which of the two zeros is the least or the greatest depends on the order of the rows. */
    private static List<String> outcome(Dataset<Row> query) {
        try {
            return rows(query).stream()
                    .map(row -> row.replaceAll("-(0\\.0)\\b", "$1"))
                    .sorted()
                    .toList();
        } catch (RuntimeException e) {
            if (e instanceof SparkThrowable failure && "22003".equals(failure.getSqlState())) {
                return List.of(OVERFLOW);
            }
            throw e;
        }
    }

    @Test
    void sumsThatOutgrowTheirAddendsStayExactAndOverflowAsSparkSays() throws Exception {
        Engine.run(database, """
                CREATE TABLE t (k INTEGER, d DECIMAL(3, 2), n BIGINT, i INTEGER);
                INSERT INTO t SELECT n % 2, 9.99, 9223372036854775807, 2147483647 FROM generate_series(1, 10000) AS g(n)""");
        use(spark, database);
        String decimals = "SELECT k, sum(d), sum(-d), count(*), min(d) FROM t GROUP BY k ORDER BY k";
        assertThat(plan(spark, decimals)).contains("PushedAggregates");
        assertThat(rows(spark, decimals))
                .containsExactly("0,49950.00,-49950.00,5000,9.99", "1,49950.00,-49950.00,5000,9.99");
        assertThat(outcome(spark.sql("SELECT sum(n) FROM t"))).containsExactly(OVERFLOW);
        assertThat(outcome(spark.sql("SELECT sum(i * i) FROM t"))).containsExactly(OVERFLOW);
        assertThat(rows(spark, "SELECT try_sum(n) FROM t")).containsExactly("null");
        assertThat(rows(spark, "SELECT avg(n) FROM t")).containsExactly("9.223372036854776E18");
        spark.conf().set("spark.sql.ansi.enabled", false);
        assertThat(rows(spark, "SELECT sum(n), sum(d) FROM t")).containsExactly("-10000,99900.00");
    }

    /** Six hundred blocks are enough for the executor to compile its loop, with the compiler that the jar shades. */
    @Test
    void sumsAreCompiledInsideTheShadedJar() {
        use(spark, database, "block_rows=256");
        spark.sql("CREATE TABLE t AS SELECT int(id % 2) AS k, int(id % 100) AS n FROM range(0, 160000, 1, 1)");
        String sql = "SELECT k, sum(n), sum(n * n - k), count(*) FROM t GROUP BY k ORDER BY k";

        assertThat(plan(spark, sql)).contains("PushedAggregates");
        assertThat(rows(spark, sql)).containsExactly("0,3920000,258720000,80000", "1,4000000,266560000,80000");
    }

    @Test
    void aPatternThatIsNoLiteralIsLeftToSpark() {
        use(spark, database);
        spark.sql("CREATE TABLE t AS SELECT * FROM VALUES ('ab', 'a'), ('ba', 'a') AS v(s, p)");

        assertThat(rows(spark, "SELECT s FROM t WHERE startswith(s, p)")).containsExactly("ab");
        assertThat(rows(spark, "SELECT s FROM t WHERE endswith(s, p)")).containsExactly("ba");
        assertThat(rows(spark, "SELECT count(CASE WHEN contains(s, p) THEN 1 END) FROM t"))
                .containsExactly("2");
        assertThat(plan(spark, "SELECT s FROM t WHERE s LIKE 'a%'")).contains("s LIKE 'a%'");
    }

    @Test
    void aStarJoinsOnlyWhatCanChangeTheAnswer() throws Exception {
        Engine.run(database, """
                CREATE TABLE region (region_id INTEGER PRIMARY KEY, region VARCHAR);
                CREATE TABLE shop (code CHAR(3), branch INTEGER, in_region INTEGER, town VARCHAR, PRIMARY KEY (code, branch));
                CREATE TABLE item (item_id INTEGER PRIMARY KEY, item VARCHAR);
                CREATE TABLE sale (shop VARCHAR, at_branch BIGINT, sold INTEGER NOT NULL REFERENCES item, amount INTEGER);
                INSERT INTO region VALUES (1, 'north');
                INSERT INTO shop VALUES ('a', 1, 1, 'x'), ('b', 1, 2, 'y');
                INSERT INTO item VALUES (1, 'pen');
                INSERT INTO sale VALUES ('a', 1, 1, 1), ('a ', 1, 1, 10), ('b', 1, 1, 100), (NULL, 1, 1, 1000);
                CREATE STAR SCHEMA kept ON sale (JOIN item ON sold = item_id,
                  LEFT JOIN shop ON shop = code AND at_branch = branch, LEFT JOIN region ON in_region = region_id);
                CREATE STAR SCHEMA lost ON sale (
                  LEFT JOIN shop ON shop = code AND at_branch = branch, JOIN region ON in_region = region_id);
                ALTER TABLE sale ADD COLUMN later INTEGER""");
        use(spark, database);
        assertThat(plan(spark, "SELECT sum(amount) FROM kept")).contains("Asterism: AggregateExec < ScanExec");
        // The projection takes the trailing spaces off the key that meets a CHAR.
        assertThat(plan(spark, "SELECT town, sum(amount) FROM kept GROUP BY town"))
                .contains(
                        "Asterism: StarJoinExec[shop] < ProjectExec < ScanExec",
                        "PushedGroupBy: [town]",
                        "PushedAggregates: [SUM(amount)]");
        assertThat(plan(spark, "SELECT item_id, sum(amount) FROM kept GROUP BY item_id"))
                .contains("Asterism: AggregateExec < ScanExec");
        assertThat(plan(spark, "SELECT item, sum(amount) FROM kept WHERE region = 'north' GROUP BY item"))
                .contains("Asterism: StarJoinExec[item, shop] < ProjectExec < ScanExec");
        for (String sql : List.of(
                "SELECT item_id, item, sum(amount) FROM kept GROUP BY item_id, item",
                "SELECT amount, item, town, region FROM kept ORDER BY amount",
                "SELECT sum(amount) FROM lost",
                "SELECT sum(amount) FROM kept WHERE region IS NULL",
                "SELECT sum(amount), count(*) FROM kept WHERE region = 'south'")) {
            assertThat(rows(spark, sql)).as(sql).isEqualTo(Engine.rows(database, sql));
        }
    }
}
