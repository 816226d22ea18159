package dev.asterism.compat.suite;

import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.oracle.Oracle;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Short batches make these groups too many for a thread's own table. */
class TextGroupsTest {
    /** Pages are plain text, and visits have a dictionary. Some texts are short enough to lie in a key's words. */
    private static final String ROWS = """
            CREATE TABLE t AS SELECT i, CAST(i % 7 AS INTEGER) AS small,
              CASE WHEN i % 19 = 0 THEN '' WHEN i % 23 = 0 THEN NULL WHEN i % 5 = 0 THEN CAST(i % 9001 AS VARCHAR)
                ELSE 'https://é.example/' || repeat('x', CAST(i * i % 30011 % 90 AS INTEGER)) || i * i % 30011 END AS page,
              CASE WHEN i % 13 <> 0 THEN repeat('session ', 14) || (i - i % 3) % 36000 END AS visit
            FROM (SELECT CAST(n AS BIGINT) AS i FROM generate_series(1, 40000) s(n)) numbers
            """;

    private static final List<String> QUERIES = List.of(
            "SELECT page, count(*), sum(i), min(visit) FROM t GROUP BY page",
            "SELECT visit, count(page), max(page), count(DISTINCT small) FROM t GROUP BY visit",
            "SELECT visit, count(*) FROM t GROUP BY visit",
            "SELECT page, max(i) FROM t WHERE small = 3 GROUP BY page",
            "SELECT small, page, visit, count(*) FROM t WHERE i % 3 = 0 GROUP BY 1, 2, 3",
            "SELECT page, small, sum(i) FROM t WHERE i < 12000 GROUP BY ROLLUP (page, small)",
            "SELECT page, string_agg(CAST(i AS VARCHAR), ',' ORDER BY i) FROM t GROUP BY page",
            "SELECT count(DISTINCT page) FROM t",
            "SELECT small, count(DISTINCT visit) FROM t GROUP BY small",
            "SELECT count(DISTINCT page), count(DISTINCT visit), count(DISTINCT upper(visit)) FROM t");

    @ParameterizedTest
    @ValueSource(strings = {"batch_rows=512&threads=3", "batch_rows=128&threads=2&memory_limit=4m"})
    void agreesWithDuckDb(String settings) throws SQLException {
        assertAgrees(settings, ROWS, QUERIES);
    }

    /** There are too many visits for an extent's dictionary, but each block has one. */
    @Test
    void blocksWithTheirOwnCodesAgreeWithDuckDb() throws SQLException {
        assertAgrees(
                "threads=2",
                """
                CREATE TABLE t AS SELECT i, CASE WHEN i % 13 <> 0 THEN 'the visit ' || (i - i % 3) * 7 % 219001 END AS visit
                FROM (SELECT CAST(n AS BIGINT) AS i FROM generate_series(1, 240000) s(n)) numbers
                """,
                List.of(
                        "SELECT count(*), sum(n * earliest), min(visit) FROM (SELECT visit, count(*) n, min(i) AS earliest FROM t GROUP BY 1) g",
                        "SELECT count(DISTINCT visit) FROM t",
                        "SELECT visit, sum(i) FROM t WHERE visit LIKE '%77%' GROUP BY 1",
                        "SELECT visit, i FROM t WHERE visit IS NOT NULL ORDER BY visit DESC, i LIMIT 20"));
    }

    private static void assertAgrees(String settings, String table, List<String> queries) throws SQLException {
        try (Connection asterism = DriverManager.getConnection("jdbc:asterism:mem:?" + settings);
                Connection duckDb = Oracle.DUCKDB.open()) {
            run(asterism, table);
            run(duckDb, table);
            for (String query : queries) {
                assertThat(sorted(asterism, query).equals(sorted(duckDb, query)))
                        .as(query)
                        .isTrue();
            }
        }
    }

    private static List<String> sorted(Connection connection, String query) throws SQLException {
        return rows(connection, query).stream().sorted().toList();
    }
}
