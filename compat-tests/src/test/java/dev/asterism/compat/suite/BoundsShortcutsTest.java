package dev.asterism.compat.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Limits and totals that use the bounds of blocks give what reading every row gives. */
class BoundsShortcutsTest {
    private static final String ROWS = """
            SELECT i AS id, TIMESTAMP '2024-01-01' + (i / 3 + i * 7 %% 5) * INTERVAL '1 hour' AS moment, 9000 - i / 100 AS falling,
              CAST(i * 7919 %% 101 AS INTEGER) AS scattered, (i * 7919 %% 1009 - 500) * 18000000000000000 AS sparse,
              CASE WHEN i %% 700 > 200 AND i %% 13 > 0 THEN i * 31 %% 997 END AS holes,
              CAST(CASE i %% 401 WHEN 0 THEN 'NaN' WHEN 1 THEN '-0' ELSE CAST(i %% 803 AS VARCHAR) END AS DOUBLE PRECISION) AS floating,
              CAST(i * 37 %% 1500 - 700 AS DECIMAL(30, 2)) * CASE WHEN i > 2000 THEN 100000000000000000 ELSE 1 END AS wide,
              CAST(CAST(i * 11 %% 300 AS VARCHAR) || '.' || repeat('0', CAST(1 + i %% 3 AS INTEGER)) AS NUMERIC) AS any_scale,
              i %% 50 * CASE WHEN i %% 2 = 0 THEN INTERVAL '1 month' ELSE INTERVAL '30 days' END AS span,
              CASE WHEN i %% 17 > 0 THEN 'w' || (i * 13 %% 23 + i / 500) END AS word,
              repeat('é', CAST(30 + i %% 4 AS INTEGER)) || (i * 7919 %% 3001) AS lengthy, i %% 5 = 0 AS flag
            FROM (SELECT CAST(n AS BIGINT) AS i FROM generate_series(%d, %d) s(n)) numbers
            """;
    private static final List<String> COLUMNS = List.of(
            "id moment falling scattered sparse holes floating wide any_scale span word lengthy flag added".split(" "));
    private static final List<String> FILTERS = List.of(
            "true",
            "true",
            "id BETWEEN 500 AND 2100",
            "scattered < 3",
            "holes >= 0",
            "word LIKE '%1'",
            "moment > TIMESTAMP '2024-01-20' AND falling > 8972",
            "id < 0");

    private final Random random = new Random(1);
    private Connection connection;

    /** Extents and a tail, with a column that the older rows lack, deletes, and a transaction's own changes. */
    @BeforeEach
    void load() throws SQLException {
        connection = DriverManager.getConnection("jdbc:asterism:mem:?block_rows=64&extent_rows=640");
        Sql.run(
                connection,
                "CREATE TABLE t AS " + ROWS.formatted(1, 3000),
                "ALTER TABLE t ADD COLUMN added INTEGER DEFAULT 7",
                "INSERT INTO t SELECT *, id % 11 FROM (" + ROWS.formatted(3001, 3050) + ") more",
                "CREATE TABLE label AS SELECT i / 2 AS scattered, i AS label FROM generate_series(1, 150) s(i)",
                "DELETE FROM t WHERE id IN (1, 2, 401, 3050) OR id BETWEEN 1000 AND 1130 OR sparse > 9100000000000000000");
        connection.setAutoCommit(false);
        Sql.run(connection, "UPDATE t SET holes = -holes WHERE id % 900 = 333", "DELETE FROM t WHERE id = 3049");
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    @Test
    void aLimitGivesTheRowsOfAWholeSortAndSettlesTiesInTheSameWay() throws SQLException {
        for (int round = 0; round < 150; round++) {
            String order = Stream.generate(() -> (random.nextInt(12) == 0 ? "id % 40" : pick(COLUMNS))
                            + pick(List.of("", " DESC"))
                            + pick(List.of(" NULLS FIRST", " NULLS LAST")))
                    .limit(1 + random.nextInt(4) / 2)
                    .collect(Collectors.joining(", "));
            String sql = "SELECT %s FROM t %s WHERE %s ORDER BY %s"
                    .formatted(
                            pick(List.of("*", "id", "upper(word), id, lengthy, word")),
                            pick(List.of(
                                    "", "", "", "JOIN label USING (scattered)", "FULL JOIN label USING (scattered)")),
                            pick(FILTERS),
                            order);
            Sql.run(connection, "SET threads = 1", "SET batch_rows = " + pick(List.of(20, 8192)));
            List<String> all = Sql.rows(connection, sql);
            int limit = 1 + random.nextInt(1 << random.nextInt(9));
            int offset = random.nextInt(4) == 0 ? random.nextInt(200) : 0;
            // The rows that a full join leaves over come from whichever thread ends last.
            Sql.run(connection, "SET threads = " + (sql.contains("JOIN") ? 1 : 1 + random.nextInt(3)));
            String limited = "%s LIMIT %d OFFSET %d".formatted(sql, limit, offset);
            assertThat(Sql.rows(connection, limited))
                    .as(limited)
                    .isEqualTo(all.stream().skip(offset).limit(limit).toList());
        }
    }

    @Test
    void totalsAreThoseOfTheRows() throws SQLException {
        List<String> ordered = COLUMNS.stream()
                .filter(column -> !List.of("flag", "any_scale", "span").contains(column))
                .toList();
        for (int round = 0; round < 150; round++) {
            String calls = Stream.generate(() -> random.nextInt(5) == 0
                            ? "count(*)"
                            : pick(List.of("count", "min", "max")) + "(" + pick(ordered) + ")")
                    .limit(1 + random.nextInt(3))
                    .collect(Collectors.joining(", "));
            String from = " FROM t WHERE " + pick(FILTERS);
            Sql.run(connection, "SET threads = " + (1 + random.nextInt(3)));
            // A sum has every row read.
            String read = Sql.value(connection, "SELECT " + calls + ", sum(id)" + from);
            assertThat(Sql.value(connection, "SELECT " + calls + from))
                    .as(calls + from)
                    .isEqualTo(read.substring(0, read.lastIndexOf('|')));
        }
    }

    @Test
    void aVolatileConditionBelowALimitSeesEveryRowInOrder() throws SQLException {
        Sql.run(
                connection,
                "SET threads = 1",
                "CREATE TABLE plain AS SELECT i AS id, i % 2 AS odd FROM generate_series(1, 640) s(i)",
                "CREATE TABLE parity AS SELECT i AS odd FROM generate_series(0, 1) s(i)");
        for (String source : List.of(
                "plain WHERE nextval('calls') <= 10",
                "plain JOIN parity USING (odd) WHERE nextval('calls') <= 10 + plain.odd - parity.odd",
                "plain JOIN parity ON plain.odd = parity.odd AND nextval('calls') <= 10 + plain.odd - parity.odd")) {
            Sql.run(connection, "CREATE SEQUENCE calls");
            assertThat(Sql.rows(connection, "SELECT id FROM " + source + " ORDER BY id DESC LIMIT 2"))
                    .as(source)
                    .containsExactly("10", "9");
            assertThat(Sql.value(connection, "SELECT currval('calls')"))
                    .as(source)
                    .isEqualTo("640");
            Sql.run(connection, "DROP SEQUENCE calls");
        }
    }

    @Test
    void onlyTheBlocksThatMatterAreRead() throws SQLException {
        Sql.run(connection, "SET threads = 1", "CREATE TABLE plain AS " + ROWS.formatted(1, 640));
        assertThat(explain("SELECT * FROM plain ORDER BY moment DESC, id LIMIT 5"))
                .contains("read=1 skipped=9");
        assertThat(explain("SELECT * FROM plain ORDER BY flag LIMIT 5")).contains("read=1 skipped=9");
        assertThat(explain("SELECT count(*), min(moment), max(word) FROM plain"))
                .contains("rows=640", "blocks_from_bounds=10");
        Sql.run(connection, "DELETE FROM plain WHERE id = 640");
        assertThat(explain("SELECT count(*), max(id) FROM plain WHERE id > 100"))
                .contains("rows=539", "read=9 skipped=1", "blocks_from_bounds=7");
    }

    @Test
    void rowsThatAPolicyHidesAreNotInTheTotals() throws SQLException {
        connection.setAutoCommit(true);
        String visible = Sql.value(connection, "SELECT sum(1) FROM t WHERE id BETWEEN 10 AND 300");
        Sql.run(
                connection,
                "CREATE ROLE reader",
                "GRANT SELECT ON t TO reader",
                "ALTER TABLE t ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY few ON t USING (id BETWEEN 10 AND 300)",
                "SET ROLE reader");
        assertThat(Sql.value(connection, "SELECT count(*), min(id), max(id) FROM t"))
                .isEqualTo(visible + "|10|300");
        assertThat(Sql.rows(connection, "SELECT id FROM t ORDER BY id DESC LIMIT 2"))
                .containsExactly("300", "299");
    }

    private String explain(String sql) throws SQLException {
        return String.join("\n", Sql.rows(connection, "EXPLAIN ANALYZE " + sql));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
