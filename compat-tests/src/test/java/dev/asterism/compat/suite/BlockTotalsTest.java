package dev.asterism.compat.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.benchmarks.suite.Query;
import dev.asterism.compat.jdbc.Sql;
import dev.asterism.compat.oracle.Oracle;
import dev.asterism.compat.oracle.Outcome;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Totals of a star whose facts fill many blocks and extents, so that they are summed as they are stored. */
class BlockTotalsTest {
    private static final String URL = "jdbc:asterism:mem:?threads=2&block_rows=1500&extent_rows=12000";

    private static final String FACTS = """
            SELECT CAST(i * 7 %% 400 - 30 AS INTEGER) AS day_id,
              CASE WHEN i %% 13 <> 0 THEN i * 31 %% 700 * 211 END AS shop_id,
              CAST(i * 11 %% 50 AS INTEGER) AS tag_id, i * 17 %% 40 * 1000000007 AS far_id,
              CASE WHEN i %% 17 <> 0 THEN 'mode ' || (i %% 3 + CASE WHEN i > 20000 THEN 2 ELSE 0 END) END AS way,
              CASE WHEN i NOT BETWEEN 3000 AND 7000 THEN CAST(i * 5 %% 9 - 4 AS SMALLINT) END AS band,
              DATE '2020-01-01' + CAST(i * 3 %% 500 AS INTEGER) AS sold,
              CAST(i * 7919 %% 977 - 400 AS INTEGER) AS units,
              CASE WHEN i %% 10 <> 3 THEN CAST((i * 7919 %% 100000 - 20000) * 0.01 AS DECIMAL(12, 2)) END AS price,
              CAST(i %% 11 * 0.01 AS DECIMAL(4, 2)) AS cut, CAST(i %% 1000 AS DECIMAL(30, 3)) AS wide,
              CASE WHEN i BETWEEN 9000 AND 9100 THEN 9000000000000000000 ELSE i %% 100 * 20000000000000 END AS huge, i AS id
            FROM (SELECT CAST(n AS BIGINT) AS i FROM generate_series(%d, %d) s(n)) numbers
            """;

    private static final String[] TABLES = {
        "CREATE TABLE sale AS " + FACTS.formatted(1, 40_000),
        """
        CREATE TABLE calendar AS SELECT CAST(n AS INTEGER) AS day_id, CAST((n + 28) % 7 AS INTEGER) AS weekday,
          CASE WHEN n % 5 <> 0 THEN 'season ' || n % 4 END AS season FROM generate_series(-25, 364) s(n)
        """,
        """
        CREATE TABLE shop AS SELECT CASE WHEN n <> 5 THEN n * 211 END AS shop_id, 'town ' || n % 9 AS town,
          CAST(n % 3 AS INTEGER) AS floors FROM generate_series(3, 6500) s(n)
        """,
        "CREATE TABLE tag AS SELECT CAST(n % 45 AS INTEGER) AS tag_id, 'tag ' || n % 4 AS tag FROM generate_series(1, 60) s(n)",
        "CREATE TABLE far AS SELECT CAST(n AS BIGINT) * 1000000007 AS far_id, n % 2 AS side FROM generate_series(1, 35) s(n)",
        "CHECKPOINT"
    };

    private static final String[] CHANGES = {
        "DELETE FROM sale WHERE id * 2654435761 % 1000003 % 10 = 0 OR id BETWEEN 15000 AND 19000",
        "UPDATE sale SET way = 'new', units = units + 1 WHERE id % 97 = 0",
        "INSERT INTO sale " + FACTS.formatted(40_001, 42_000),
        "DELETE FROM calendar WHERE day_id % 50 = 1"
    };

    private record Dimension(String name, String key, List<String> columns, String filter) {}

    private static final List<Dimension> DIMENSIONS = List.of(
            new Dimension("calendar", "day_id", List.of("weekday", "season", "weekday % 2"), "weekday < 5"),
            new Dimension("shop", "shop_id", List.of("town", "floors", "upper(town)"), "town <> 'town 1'"),
            new Dimension("calendar", "day_id", List.of("season", "calendar.day_id"), "season = 'season 1'"),
            new Dimension("tag", "tag_id", List.of("tag"), "tag < 'tag 2'"),
            new Dimension("far", "far_id", List.of("side"), "side = 1"));

    private static final List<String> KEYS =
            List.of("way", "band", "coalesce(band, 9) > 0", "CAST(extract(year FROM sold) AS INTEGER)", "sold", "cut");

    private static final List<String> SUMS = List.of(
            "count(*)",
            "count(price)",
            "count(band)",
            "sum(units)",
            "avg(units)",
            "sum(price)",
            "avg(price)",
            "sum(2)",
            "sum(price * (1 - cut))",
            "sum(units * band - 1)",
            "sum(wide + cut)",
            "sum(CAST(units AS BIGINT))",
            "sum(huge)",
            "max(units)");

    private static final List<String> FILTERS =
            List.of("TRUE", "TRUE", "units > -380", "units < 0", "units = 7", "way <> 'mode 1'", "id > 11000");

    @Test
    void agreesWithDuckDbBeforeAndAfterChanges() throws SQLException {
        Random random = new Random(Long.getLong("generator.seed", 1));
        try (Connection asterism = DriverManager.getConnection(URL);
                Connection duckDb = Oracle.DUCKDB.open()) {
            Sql.run(asterism, TABLES);
            Sql.run(duckDb, TABLES);
            compare(random, asterism, duckDb);
            asterism.setAutoCommit(false);
            Sql.run(asterism, CHANGES);
            Sql.run(duckDb, CHANGES);
            compare(random, asterism, duckDb);
            asterism.commit();
            compare(random, asterism, duckDb);
        }
    }

    /** The scan does not test keys that nearly all rows have, so the few other rows must be dropped later. */
    @Test
    void aJoinThatIsNotGroupedByStillDropsRows() throws SQLException {
        String joined = "(SELECT * FROM sale JOIN shop USING (shop_id) LIMIT ALL) joined";
        List<Query> queries = Stream.of(
                        "SELECT town, count(*) FROM sale JOIN shop USING (shop_id) GROUP BY town",
                        "SELECT way, season, sum(units) FROM sale JOIN shop USING (shop_id) JOIN calendar ON floors = calendar.day_id GROUP BY 1, 2",
                        "SELECT count(*), sum(floors) FROM sale JOIN shop USING (shop_id)",
                        "SELECT band, count(*) FROM " + joined + " GROUP BY band")
                .map(sql -> new Query(sql, sql))
                .toList();
        try (Connection asterism = DriverManager.getConnection(URL);
                Connection duckDb = Oracle.DUCKDB.open()) {
            Sql.run(asterism, TABLES);
            Sql.run(duckDb, TABLES);
            SuiteComparison.assertAllPassed(
                    SuiteComparison.compare("joins", queries, asterism, duckDb), queries.size());
        }
    }

    @Test
    void anOverflowIsAnErrorOnlyInARowThatPasses() throws SQLException {
        try (Connection asterism = DriverManager.getConnection(URL)) {
            Sql.run(asterism, TABLES);
            for (String sum : List.of("sum(huge + huge)", "sum(CAST(units AS TINYINT))", "sum(units * 4000000)")) {
                String sql = "SELECT band, " + sum + " FROM sale WHERE %s GROUP BY band";
                Outcome ofAll = Outcome.of(asterism, sql.formatted("TRUE"));
                Outcome ofSmall = Outcome.of(asterism, sql.formatted("id > 9100 AND units BETWEEN 0 AND 99"));
                assertThat(ofAll.sqlState()).as(sum).isEqualTo("22003");
                assertThat(ofSmall.failed()).as(sum).isFalse();
            }
        }
    }

    private static void compare(Random random, Connection asterism, Connection duckDb) {
        List<Query> queries = Stream.generate(() -> query(random))
                .limit(Integer.getInteger("generator.queries", 60))
                .map(sql -> new Query(sql, sql))
                .toList();
        SuiteComparison.assertAllPassed(SuiteComparison.compare("totals", queries, asterism, duckDb), queries.size());
    }

    private static String query(Random random) {
        StringBuilder from = new StringBuilder("sale");
        List<String> keys = new ArrayList<>();
        List<String> joined = new ArrayList<>();
        for (int i = random.nextInt(3); i > 0; i--) {
            Dimension dimension = pick(DIMENSIONS, random);
            if (!joined.contains(dimension.name)) {
                joined.add(dimension.name);
                from.append(" %s JOIN %2$s ON sale.%3$s = %2$s.%3$s AND %4$s"
                        .formatted(
                                random.nextInt(3) == 0 ? "LEFT" : "INNER",
                                dimension.name,
                                dimension.key,
                                random.nextBoolean() ? dimension.filter : "TRUE"));
                keys.addAll(some(dimension.columns, random.nextInt(3), random));
            }
        }
        keys.addAll(some(KEYS, random.nextInt(joined.isEmpty() ? 3 : 2), random));
        String groups = String.join(", ", keys);
        String sums = String.join(", ", some(SUMS, 1 + random.nextInt(5), random));
        String rest = " FROM " + from + " WHERE " + pick(FILTERS, random);
        if (keys.isEmpty()) {
            return "SELECT " + sums + rest;
        }
        return "SELECT %s, %s%s GROUP BY %s"
                .formatted(groups, sums, rest, random.nextInt(4) == 0 ? "CUBE (" + groups + ")" : groups);
    }

    private static List<String> some(List<String> choices, int most, Random random) {
        return Stream.generate(() -> pick(choices, random))
                .limit(most)
                .distinct()
                .toList();
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
