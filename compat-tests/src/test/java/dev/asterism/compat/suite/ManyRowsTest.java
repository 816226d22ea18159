package dev.asterism.compat.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.benchmarks.suite.Query;
import dev.asterism.compat.oracle.Oracle;
import dev.asterism.compat.oracle.Outcome;
import dev.asterism.compat.setup.Setup;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Queries at the default block and batch sizes, over enough rows to fill several blocks, extents, dictionaries, join pages
 * and hash partitions. Both engines compute the same rows from a series.
 */
class ManyRowsTest {
    /** A column, how row {@code i} with the scrambled number {@code r} gets its value, and a value to compare it with. */
    private record Shape(String name, String type, String value, String literal) {}

    private static final List<Shape> SHAPES = List.of(
            new Shape("tiny", "SMALLINT", "CASE WHEN r % 11 > 0 THEN r % 200 - 100 END", "-7"),
            new Shape("medium", "INTEGER", "CASE WHEN i / 9000 % 5 <> 2 THEN r % 50000 END", "40000"),
            new Shape("rising", "INTEGER", "i / 3", "30000"),
            new Shape("skewed", "INTEGER", "CASE WHEN r % 1000 > 1 THEN 5 ELSE r % 1000000 - 500000 END", "5"),
            new Shape("sparse", "BIGINT", "CASE WHEN r % 97 > 0 THEN (r % 90001 - 45000) * 200000000000003 END", "0"),
            new Shape(
                    "edge",
                    "BIGINT",
                    "CASE WHEN i / 20000 % 2 = 0 THEN 9223372036854775807 - r % 70000"
                            + " ELSE -9223372036854775807 - 1 + r % 70000 END",
                    "9223372036854775000"),
            new Shape("price", "DECIMAL(12, 2)", "CASE WHEN r % 7 > 0 THEN (r % 100000 - 30000) * 0.01 END", "12.345"),
            new Shape(
                    "wide",
                    "DECIMAL(30, 0)",
                    "CAST(NULLIF(r % 60001 - 30000, 9) AS DECIMAL(30, 0))"
                            + " * CASE WHEN i / 15000 % 3 = 1 THEN 9000000000000000001 ELSE 1 END",
                    "20000"),
            new Shape(
                    "ratio",
                    "DOUBLE PRECISION",
                    "CASE r % 5000 WHEN 0 THEN NULL WHEN 1 THEN CAST('NaN' AS DOUBLE PRECISION)"
                            + " WHEN 2 THEN CAST('-Infinity' AS DOUBLE PRECISION)"
                            + " WHEN 3 THEN CAST('-0' AS DOUBLE PRECISION)"
                            + " ELSE CAST(r % 4001 - 2000 AS DOUBLE PRECISION) / 8 END",
                    "0"),
            new Shape(
                    "sold",
                    "DATE",
                    "CASE WHEN r % 31 > 0 THEN DATE '1965-01-01' + CAST(i / 50 + r % 20 AS INTEGER) END",
                    "DATE '1969-12-31'"),
            new Shape(
                    "tag",
                    "VARCHAR",
                    "CASE WHEN r % 13 > 0 THEN 'é' || CAST(r % 40 + i / 25000 * 7 AS VARCHAR) END",
                    "'é30'"),
            new Shape(
                    "note",
                    "VARCHAR",
                    "CASE WHEN r % 17 > 0 THEN repeat('shared ', CAST(r % 5 AS INTEGER))"
                            + " || CAST(r % 30011 AS VARCHAR) END",
                    "'shared shared 2'"));

    private static final String TOTALS = "count(*), sum(a.id), sum(b.id)";

    /** Each runs once for every shape, with its column for {@code $c} and its literal for {@code $v}. */
    private static final List<String> FOR_EACH_SHAPE = List.of(
            "SELECT count(*), sum(id) FROM t WHERE $c = $v OR $c IS NULL",
            "SELECT count(*), sum(id), max(note) FROM t WHERE $c >= $v AND tiny < 50 AND tag <> 'é20'",
            "SELECT count(*), sum(id), min(tag) FROM t WHERE $c < $v AND medium BETWEEN 100 AND 45000",
            "SELECT tiny / 40, count(DISTINCT $c) FROM t GROUP BY 1",
            "SELECT count(*), sum(n * n), sum(first % 1000), sum(length(tag)), count(c) FROM (SELECT b.$c AS c, b.tag, count(*) AS n, min(a.id) AS first"
                    + " FROM t a LEFT JOIN t b ON a.medium = b.id AND b.id < 45000 GROUP BY b.$c, b.note, b.tag, a.id % 2) g",
            "SELECT tag, count($c), count(DISTINCT $c), min($c), max($c) FROM t GROUP BY tag",
            "SELECT count(*), count($c), sum(n * n), sum(first * n) FROM"
                    + " (SELECT $c, count(*) AS n, min(id) AS first FROM t GROUP BY $c, id % 3) g",
            "SELECT " + TOTALS + " FROM t a JOIN (SELECT $c, min(id) AS id FROM t WHERE id % 3 > 0 GROUP BY $c) b"
                    + " ON a.$c = b.$c",
            "SELECT " + TOTALS
                    + " FROM (SELECT * FROM t WHERE id % 4 > 0) a FULL JOIN (SELECT * FROM t WHERE id % 3 > 0) b"
                    + " ON a.$c = b.$c AND a.id / 16 = b.id / 16 AND a.id <= b.id",
            "SELECT count(*), count(found), sum(CASE WHEN found THEN id END) FROM"
                    + " (SELECT id, $c IN (SELECT $c FROM t WHERE id % 5 = 0) AS found FROM t) m",
            "SELECT id, $c, tag, wide FROM t ORDER BY $c DESC, id LIMIT 20 OFFSET 20000",
            "SELECT sum(place * (id % 1000)), sum(peers), sum(before % 1000 * (id % 7)) FROM (SELECT id,"
                    + " rank() OVER (ORDER BY $c) AS place, count(*) OVER (PARTITION BY $c) AS peers,"
                    + " lag(id) OVER (ORDER BY $c, id) AS before FROM t) w");

    private static final List<String> OTHERS = List.of(
            "SELECT * FROM t WHERE id % 50 = 0 ORDER BY note, id",
            "SELECT count(*), sum(n * k), sum(p), max(m) FROM (SELECT rising AS k, count(*) AS n, sum(price) AS p, max(note) AS m FROM t GROUP BY 1) g",
            "SELECT id / 40000, count(*), sum(edge), avg(tiny) FROM t GROUP BY 1",
            "SELECT count(*), sum(n * n * k) FROM (SELECT id % 140000 AS k, count(*) AS n FROM t GROUP BY 1) g",
            "SELECT count(*), sum(n * n * k) FROM (SELECT k, count(*) AS n FROM (SELECT id AS k FROM t WHERE id < 20000"
                    + " UNION ALL SELECT id - 130000 FROM t WHERE id > 140000) u GROUP BY 1) g",
            "SELECT level, count(*), sum(n * n), sum(p), min(m) FROM (SELECT grouping(tag, medium, tiny) AS level, count(*) AS n,"
                    + " sum(price) AS p, max(note) AS m FROM t GROUP BY CUBE (tag, medium, tiny)) g GROUP BY 1",
            "SELECT extract(YEAR FROM sold), count(*) FILTER (WHERE extract(DOW FROM sold) IN (0, 6)), max(coalesce(extract(DAY FROM sold), 99)),"
                    + " min(sold + INTERVAL '1' MONTH), sum(CASE WHEN tag = 'é30' THEN price END), sum(CASE WHEN tiny > 0 THEN medium ELSE 7 END) FROM t GROUP BY 1",
            "SELECT id % 3, sum(price * (1 - tiny)), sum(price * (1 - tiny) * (1 + medium)), sum(sparse / 1000000), sum(-id) FROM t GROUP BY 1",
            "SELECT count(*), sum(a.id) FROM t a LEFT JOIN t b ON a.medium = b.id JOIN t c ON b.rising = c.id WHERE c.tiny > 50",
            "SELECT tag, tiny / 50, sum(edge), sum(wide), sum(price), sum(sparse), avg(medium), stddev_pop(rising),"
                    + " median(medium) FROM t GROUP BY ROLLUP (tag, tiny / 50)",
            "SELECT tiny, string_agg(note, ',' ORDER BY id) FROM t WHERE id % 9 = 0 GROUP BY tiny",
            "SELECT count(*), sum(w), max(n), sum(d), sum(m) FROM (SELECT sum(wide) AS w, min(note) AS n,"
                    + " count(DISTINCT tiny) AS d, median(rising) AS m FROM t GROUP BY id / 2, tag) g",
            "SELECT b.tag, c.tiny / 20, count(*), sum(a.price), max(b.note), max(c.wide) FROM t a"
                    + " JOIN t b ON a.medium = b.id LEFT JOIN t c ON a.rising = c.id AND c.price > 0"
                    + " WHERE b.ratio > -100 GROUP BY 1, 2",
            "SELECT b.tiny * 2, upper(b.tag), count(*) FROM t a JOIN t b ON a.rising = b.id"
                    + " WHERE b.id < 9000 AND b.tiny > 80 OR b.id < 9000 AND b.tiny IS NULL GROUP BY 1, 2",
            "SELECT count(*), sum(id) FROM t a WHERE id % 2 = 0 AND EXISTS"
                    + " (SELECT 1 FROM t b WHERE b.medium = a.medium AND b.price > a.price)",
            "SELECT count(*), sum(id) FROM t a WHERE id % 2 = 0 AND NOT EXISTS"
                    + " (SELECT 1 FROM t b WHERE b.rising = a.rising AND b.tag < a.tag)",
            "SELECT count(*), max(note) FROM (SELECT note, tiny / 90 FROM t EXCEPT ALL"
                    + " SELECT note, tiny / 90 FROM t WHERE price > 0) e",
            "SELECT sum(s), sum(r), sum(d), sum(m), count(DISTINCT x) FROM (SELECT"
                    + " sum(wide) OVER (ORDER BY id ROWS BETWEEN 9000 PRECEDING AND 70 FOLLOWING) AS s,"
                    + " count(*) OVER (PARTITION BY tag ORDER BY medium RANGE BETWEEN 500 PRECEDING AND 9 FOLLOWING) AS r,"
                    + " count(DISTINCT tiny) OVER w AS d, median(medium) OVER w AS m, max(note) OVER w AS x FROM t"
                    + " WINDOW w AS (PARTITION BY skewed ORDER BY id ROWS 20 PRECEDING)) f");

    @Test
    void agreesWithDuckDb() throws SQLException {
        compare(150_000);
    }

    @Test
    @Tag("long")
    void agreesWithDuckDbOverAMillionRows() throws SQLException {
        compare(1_200_000);
    }

    /** Each would test some hundred billion rows or pairs if it went on past those that settle it. */
    @Test
    void settlesSubqueriesWithoutVisitingEveryPair() throws SQLException {
        try (Connection connection = Setup.EMBEDDED.inMemory();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE a AS SELECT i FROM generate_series(1, 400000) g(i)");
            statement.execute("CREATE TABLE b AS SELECT NULLIF(i, 1) AS i FROM generate_series(1, 900000) g(i)");

            assertThat(Outcome.of(connection, "SELECT count(*) FROM a WHERE (-i IN (SELECT i FROM b)) IS NULL"))
                    .hasToString("[(400000)]");
            assertThat(
                            Outcome.of(
                                    connection,
                                    "SELECT count(*) FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.i % 2 = a.i % 2 AND b.i <> a.i)"))
                    .hasToString("[(400000)]");
            assertThat(Outcome.of(
                            connection,
                            "SELECT i FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE b.i < a.i) ORDER BY i"))
                    .hasToString("[(1) (2)]");
        }
    }

    /** The joined rows hold two gigabytes of text. */
    @Test
    void joinsLongTextToManyRows() throws SQLException {
        try (Connection connection = Setup.EMBEDDED.inMemory();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE f AS SELECT i, i % 3 AS k FROM generate_series(1, 10000) g(i)");
            statement.execute(
                    "CREATE TABLE d AS SELECT k, repeat('x' || k, 100000) AS doc FROM generate_series(0, 2) g(k)");

            assertThat(Outcome.of(
                            connection, "SELECT count(*) FROM f JOIN d USING (k) WHERE left(doc, i % 4) = 'x' || k"))
                    .hasToString("[(2500)]");
            assertThat(
                            Outcome.of(
                                    connection,
                                    "SELECT i, length(doc) FROM (SELECT i, doc FROM f JOIN d USING (k) ORDER BY i, doc LIMIT 2) j"))
                    .hasToString("[(1, 200000) (2, 200000)]");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"i % 3", "i % 20000"})
    void joinsStringsInTheOrderOfASubquery(String key) throws SQLException {
        String sql = """
                SELECT bool_and(arrived = ordered) FROM (
                    SELECT string_agg(s, ',') AS arrived, string_agg(s, ',' ORDER BY i DESC) AS ordered
                    FROM (SELECT i, CAST(i AS VARCHAR) AS s FROM generate_series(1, 60000) g(i) ORDER BY i DESC) sorted
                    GROUP BY %s) joined
                """.formatted(key);
        try (Connection connection = DriverManager.getConnection("jdbc:asterism:mem:?threads=4&batch_rows=256")) {
            assertThat(Outcome.of(connection, sql)).hasToString("[(true)]");
        }
    }

    private static void compare(int rows) throws SQLException {
        List<Query> queries = Stream.concat(
                        SHAPES.stream()
                                .flatMap(shape -> FOR_EACH_SHAPE.stream()
                                        .map(sql ->
                                                sql.replace("$c", shape.name).replace("$v", shape.literal))),
                        OTHERS.stream())
                .map(sql -> new Query(sql, sql))
                .toList();
        try (Connection asterism = Setup.EMBEDDED.inMemory();
                Connection duckDb = Oracle.DUCKDB.open()) {
            load(asterism, rows);
            load(duckDb, rows);
            SuiteComparison.assertAllPassed(
                    SuiteComparison.compare(rows + " rows", queries, asterism, duckDb), queries.size());
        }
    }

    /** Two large loads and a small one, which stays in the tail; then scattered rows and whole blocks are deleted. */
    private static void load(Connection connection, int rows) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(SHAPES.stream()
                    .map(shape -> shape.name + " " + shape.type)
                    .collect(Collectors.joining(", ", "CREATE TABLE t (id BIGINT, ", ")")));
            insert(statement, 1, rows / 2);
            statement.execute("CHECKPOINT");
            insert(statement, rows / 2 + 1, rows - 1000);
            insert(statement, rows - 999, rows);
            statement.execute("DELETE FROM t WHERE id % 23 = 0 OR id BETWEEN 50000 AND 67000");
        }
    }

    private static void insert(Statement statement, int first, int last) throws SQLException {
        String values = SHAPES.stream().map(Shape::value).collect(Collectors.joining(", "));
        statement.execute(
                ("INSERT INTO t SELECT i, %s FROM (SELECT i, (i * i + 20240229) %% 2147483647 * 48271 %% 2147483647"
                                + " AS r FROM (SELECT CAST(n AS BIGINT) AS i FROM generate_series(%d, %d) g(n)) s) scrambled")
                        .formatted(values, first, last));
    }
}
