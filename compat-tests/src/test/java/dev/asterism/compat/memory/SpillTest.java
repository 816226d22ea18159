package dev.asterism.compat.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Queries whose state is several times their {@code memory_limit} give the answers that they give with plenty. A second
 * database, with no room on disk, shows that each of them does spill.
 */
class SpillTest {
    private static final String SMALL_LIMIT = "2m";
    private static final String TABLE = """
            CREATE TABLE t AS
            SELECT i, i * 7919 % 60000 AS scattered, i % 3 AS few,
                   CASE WHEN i % 10 = 0 THEN i ELSE 7 END AS skewed,
                   CASE WHEN i % 9000 = 0 THEN NULL ELSE i::BIGINT * 1000003 END AS sparse,
                   CASE WHEN i % 11 = 0 THEN NULL ELSE 'some text for row ' || i * 31 % 50000 END AS s
            FROM generate_series(1, 60000) AS g(i)""";

    private static Connection roomy;
    private static Connection diskless;

    @BeforeAll
    static void load() throws SQLException {
        roomy = DriverManager.getConnection("jdbc:asterism:mem:?threads=2&batch_rows=1024");
        diskless = DriverManager.getConnection("jdbc:asterism:mem:?threads=2&batch_rows=1024&temp_limit=1k");
        Queries.count(roomy, TABLE);
        Queries.count(diskless, TABLE);
        Queries.count(diskless, "SET memory_limit = '" + SMALL_LIMIT + "'");
    }

    @AfterAll
    static void close() throws SQLException {
        roomy.close();
        diskless.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT s, i FROM t ORDER BY s DESC NULLS LAST, i",
                "SELECT * FROM t ORDER BY skewed, scattered LIMIT 40000 OFFSET 15000",
                "SELECT few, string_agg(left(s, 1), '') FROM (SELECT * FROM t ORDER BY scattered) o GROUP BY few ORDER BY few",
                "SELECT o.i, b.s FROM (SELECT * FROM t ORDER BY scattered) o LEFT JOIN t b ON b.sparse = o.sparse AND b.few > 0"
            })
    void keepsTheOrder(String sql) throws SQLException {
        check(sql, false);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT s, count(*), sum(i), min(s), avg(sparse) FROM t GROUP BY s",
                "SELECT DISTINCT s, sparse FROM t",
                "SELECT s, few, count(*), grouping(s, few) FROM t GROUP BY CUBE (s, few)",
                "SELECT count(DISTINCT s), count(DISTINCT sparse), sum(i) FILTER (WHERE few = 1) FROM t",
                "SELECT skewed, count(DISTINCT s), median(scattered), mode() WITHIN GROUP (ORDER BY s), max(i) FROM t GROUP BY skewed",
                "SELECT percentile_disc(0.9) WITHIN GROUP (ORDER BY s), any_value(s ORDER BY scattered) FROM t",
                "SELECT s, i FROM t EXCEPT SELECT s, i FROM t WHERE few = 0"
            })
    void aggregates(String sql) throws SQLException {
        check(sql, true);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT a.s, b.s FROM t a JOIN t b ON a.sparse = b.sparse",
                "SELECT a.i, b.i FROM t a LEFT JOIN t b ON a.s = b.s AND a.i < b.i",
                "SELECT a.s, b.s FROM t a FULL JOIN t b ON a.s = b.s AND a.few <> b.few",
                "SELECT a.s, b.s FROM t a FULL JOIN t b ON a.scattered = b.skewed AND b.i % 2 = 0",
                "SELECT a.s, b.s FROM t a FULL JOIN t b ON a.skewed = b.scattered AND a.i % 2 = 0",
                "SELECT a.s, b.s FROM t a LEFT JOIN t b ON a.scattered = b.skewed",
                "SELECT i FROM t a WHERE EXISTS (SELECT 1 FROM t b WHERE b.skewed = a.scattered AND b.s > a.s)",
                "SELECT i FROM t a WHERE NOT EXISTS (SELECT 1 FROM t b WHERE b.skewed = a.scattered AND b.s < a.s)",
                "SELECT i, sparse IN (SELECT sparse + few FROM t) FROM t",
                "SELECT i, (sparse, few) NOT IN (SELECT sparse, scattered % 2 FROM t) FROM t",
                "SELECT i, s = 'x' OR EXISTS (SELECT 1 FROM t b WHERE b.s = a.s AND b.i > a.i) FROM t a",
                "SELECT a.few, b.few, min(a.s), max(b.s) FROM (SELECT * FROM t UNION ALL SELECT * FROM t) f"
                        + " JOIN t a ON f.scattered = a.i JOIN t b ON f.sparse = b.sparse GROUP BY 1, 2",
                "WITH w AS (SELECT * FROM t WHERE random() < 2) SELECT min(s), max(sparse) FROM w UNION ALL SELECT max(s), sum(i + scattered + few + skewed) FROM w"
            })
    void joins(String sql) throws SQLException {
        check(sql, true);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "row_number() OVER (PARTITION BY s ORDER BY i), sum(i) OVER (PARTITION BY s ORDER BY i)",
                "rank() OVER w, dense_rank() OVER w, cume_dist() OVER w, percent_rank() OVER w",
                "ntile(7) OVER v, lag(s, 3000, 'none') OVER v, lead(s, few) IGNORE NULLS OVER v",
                "sum(i) OVER w, max(s) OVER (v ROWS BETWEEN 5000 PRECEDING AND 20 FOLLOWING)",
                "count(s) OVER (w GROUPS BETWEEN 2 PRECEDING AND UNBOUNDED FOLLOWING EXCLUDE TIES)",
                "sum(i) OVER (ORDER BY sparse DESC RANGE BETWEEN 4000000000 PRECEDING AND 9000000 FOLLOWING)",
                "nth_value(s, 2500) IGNORE NULLS OVER (v ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING)",
                "count(DISTINCT s) OVER (), median(sparse) OVER (PARTITION BY skewed)",
                "median(i) OVER (v ROWS 10 PRECEDING), count(DISTINCT few) OVER (v ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING)"
            })
    void windows(String calls) throws SQLException {
        check(
                "SELECT i, s, " + calls
                        + " FROM t WINDOW w AS (PARTITION BY skewed ORDER BY s), v AS (ORDER BY scattered)",
                true);
    }

    /** Over these limits the arm fits in memory, with or without room for the codes of its columns. */
    @Test
    void anArmDoesWithoutCodesThatHaveNoRoom() throws SQLException {
        String sql = """
                SELECT count(*), sum(n * n), count(s) FROM (
                    SELECT d.s, count(*) AS n
                    FROM t f LEFT JOIN (SELECT * FROM t WHERE i <= 16000) d ON f.scattered = d.i GROUP BY 1) g""";
        Queries.count(roomy, "RESET memory_limit");
        List<String> expected = rows(roomy, sql, false);
        for (int kilobytes = 1500; kilobytes <= 3000; kilobytes += 250) {
            Queries.count(roomy, "SET memory_limit = '" + kilobytes + "k'");
            assertThat(rows(roomy, sql, false)).isEqualTo(expected);
        }
    }

    private static void check(String sql, boolean inAnyOrder) throws SQLException {
        Queries.count(roomy, "RESET memory_limit");
        List<String> expected = rows(roomy, sql, inAnyOrder);
        Queries.count(roomy, "SET memory_limit = '" + SMALL_LIMIT + "'");
        List<String> actual = rows(roomy, sql, inAnyOrder);
        assertThat(actual.size()).isEqualTo(expected.size()).isPositive();
        for (int row = 0; row < expected.size(); row++) {
            assertThat(actual.get(row)).isEqualTo(expected.get(row));
        }
        Queries.assertFails("53100", () -> Queries.count(diskless, sql));
    }

    private static List<String> rows(Connection connection, String sql, boolean sorted) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            int columns = result.getMetaData().getColumnCount();
            while (result.next()) {
                StringBuilder row = new StringBuilder();
                for (int column = 1; column <= columns; column++) {
                    row.append(result.getString(column)).append('|');
                }
                rows.add(row.toString());
            }
        }
        if (sorted) {
            Collections.sort(rows);
        }
        return rows;
    }
}
