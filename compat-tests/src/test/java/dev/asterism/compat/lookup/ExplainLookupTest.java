package dev.asterism.compat.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What lookups do, by the counters of {@code EXPLAIN ANALYZE}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ExplainLookupTest {
    /** Conditions that keep every row, and are expected to keep almost none. */
    private static final String MISJUDGED = "i + 0 = i + 0 AND i - i = 0 AND i * 0 = 0 AND i % 1 = 0";

    private final Connection connection = DriverManager.getConnection("jdbc:asterism:mem:?block_rows=1000&threads=2");

    ExplainLookupTest() throws SQLException {}

    @BeforeAll
    void load() throws SQLException {
        Sql.run(
                connection,
                "CREATE TABLE item (id INTEGER PRIMARY KEY, code VARCHAR UNIQUE, shelf INTEGER, price INTEGER)",
                "INSERT INTO item SELECT i, 'c' || i, CASE WHEN i <= 30000 THEN 0 ELSE i / 4 END, i % 10"
                        + " FROM generate_series(1, 120000) g (i)",
                "CREATE INDEX by_shelf ON item (shelf)",
                "CREATE TABLE sale (item INTEGER, code VARCHAR)",
                "INSERT INTO sale SELECT 1 + i % 10, 'c' || 1 + i % 10 FROM generate_series(1, 100000) g (i)",
                "CHECKPOINT");
    }

    @AfterEach
    void reset() throws SQLException {
        Sql.run(connection, "RESET ALL");
    }

    @AfterAll
    void close() throws SQLException {
        connection.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void aThousandBatchesPassThroughOnePlanThatEachThreadOpensOnce(int threads) throws SQLException {
        Sql.run(connection, "SET batch_rows = 100", "SET threads = " + threads);
        assertThat(line(
                        "SELECT /*+ LOOKUP_JOIN */ sum(price) FROM sale JOIN item ON id = item",
                        "ParameterizedLookupExec"))
                .contains("plans=1, openings=%d, batches=1000, lookups=10000)".formatted(threads));
    }

    @Test
    void aBatchWithTenDistinctKeysMakesTenLookups() throws SQLException {
        String sql =
                "SELECT /*+ LOOKUP_JOIN */ price FROM generate_series(1, 5000) g (i) LEFT JOIN item ON id = nullif(i % 11, 0)";
        assertThat(line(sql, "ParameterizedLookupExec")).contains("rows=10,", "batches=1, lookups=10)");
        assertThat(line(sql, "LookupMergeExec")).contains("[price] (rows=5000)");
    }

    @Test
    void aDictionarysEntryIsLookedUpOnceForAllItsBatches() throws SQLException {
        Sql.run(connection, "SET batch_rows = 100", "SET threads = 1");
        String sql = "SELECT /*+ LOOKUP_JOIN */ sum(price) FROM sale JOIN item USING (code)";
        assertThat(line(sql, "ParameterizedLookupExec")).contains("batches=1000, lookups=10)");
        assertThat(Sql.value(connection, sql)).isEqualTo("450000");
    }

    @Test
    void aKeyWithManyRowsStreamsInLittleMemory() throws SQLException {
        Sql.run(connection, "SET memory_limit = '1m'");
        assertThat(
                        Sql.rows(
                                connection,
                                "SELECT /*+ LOOKUP_JOIN */ count(*), sum(price) FROM generate_series(1, 50) g (i) JOIN item ON shelf = i / 100"))
                .containsExactly("1500000|6750000");
    }

    @Test
    void aLongValueThatManyRowsMatchComesInShortBatches() throws SQLException {
        Sql.run(
                connection,
                "CREATE TABLE page (id INTEGER PRIMARY KEY, body VARCHAR)",
                "INSERT INTO page VALUES (0, repeat('x', 200000))");
        assertThat(
                        Sql.value(
                                connection,
                                "SELECT /*+ LOOKUP_JOIN */ count(body) FROM generate_series(1, 6000) g (i) JOIN page ON id = i / 9000"))
                .isEqualTo("6000");
    }

    /** The side that is hashed is the table once the input seems the larger. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "count(*), sum(price) FROM %s JOIN item ON id = 3 * i AND price <> i %% 7",
                "count(*), sum(price), sum(i) FROM %s LEFT JOIN item ON id = 3 * i AND price <> i %% 7",
                "count(*), sum(price), sum(i) FROM %s LEFT JOIN item ON id = 3 * i AND price < 3",
                "count(*), sum(i) FROM %s WHERE EXISTS (SELECT 1 FROM item WHERE id = 3 * i AND price <> i %% 7)",
                "count(*), sum(i) FROM %s WHERE NOT EXISTS (SELECT 1 FROM item WHERE id = 3 * i AND price <> i %% 7)",
                "count(*) FILTER (WHERE EXISTS (SELECT 1 FROM item WHERE id = 3 * i)) FROM %s"
            })
    void aRunThatMeetsFarMoreRowsThanExpectedSwitchesToAHashJoin(String query) throws SQLException {
        for (String rows : List.of("generate_series(1, 50000) g (i)", "(SELECT 1500 * item AS i FROM sale) s")) {
            String sql = query.formatted("(SELECT i FROM " + rows + " WHERE " + MISJUDGED + ") few");
            assertThat(line("SELECT " + sql, "LookupJoinExec")).contains("switched to a hash join");
            assertThat(line("SELECT /*+ LOOKUP_JOIN */ " + sql, "LookupJoinExec"))
                    .doesNotContain("switched");
            assertThat(Sql.rows(connection, "SELECT " + sql))
                    .isEqualTo(Sql.rows(connection, "SELECT /*+ HASH_JOIN */ " + sql))
                    .isEqualTo(Sql.rows(connection, "SELECT /*+ LOOKUP_JOIN */ " + sql));
        }
    }

    @Test
    void aKeyThatNamesMuchOfTheTableIsScannedFor() throws SQLException {
        String sql = "SELECT count(*) FROM item WHERE shelf = ";
        assertThat(line(sql + 9000, "ParameterizedLookupExec"))
                .contains("rows=4,")
                .doesNotContain("switched");
        assertThat(line(sql + 0, "ParameterizedLookupExec")).contains("rows=30000,", "switched to a scan");
    }

    @Test
    void parametersSkipBlocksAndChooseAPlanAsLiteralsDo() throws SQLException {
        try (PreparedStatement explain =
                connection.prepareStatement("EXPLAIN ANALYZE SELECT sum(price) FROM item WHERE id <= ?")) {
            for (int round = 0; round < 2; round++) {
                explain.setInt(1, 20);
                assertThat(Sql.rows(explain.executeQuery()).get(1)).contains("ParameterizedLookupExec", "rows=20,");
                explain.setInt(1, 30_000);
                assertThat(Sql.rows(explain.executeQuery()).get(1)).contains("ScanExec", "blocks read=30 skipped=90");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE item SET price = 1 WHERE id = 5",
                "DELETE FROM item WHERE code IN ('c1', 'c2')",
                "DELETE FROM item WHERE id IN (SELECT i FROM generate_series(1, 9) g (i))",
                "UPDATE item SET price = p FROM (VALUES (1, 2), (3, 4)) v (i, p) WHERE id = i",
                "MERGE INTO item USING (VALUES (1, 2)) v (i, p) ON id = i WHEN MATCHED THEN UPDATE SET price = p"
                        + " WHEN NOT MATCHED THEN INSERT (id, price) VALUES (i, p)",
                "SELECT * FROM item WHERE code BETWEEN 'c100' AND 'c1001'",
                "SELECT (SELECT max(price) FROM item o WHERE o.shelf = i.shelf) FROM item i WHERE id = 50000"
            })
    void statementsByKeyScanNothing(String sql) throws SQLException {
        assertThat(Sql.rows(connection, "EXPLAIN " + sql).toString())
                .contains("ParameterizedLookupExec")
                .doesNotContain("ScanExec");
    }

    @Test
    void aHintNamesATableOrItsAliasAndSaysWhenItCannotBeFollowed() throws SQLException {
        String join = " */ sum(price) FROM sale s JOIN public.item i ON i.id = s.item";
        for (String hint :
                List.of("LOOKUP_JOIN(i)", "lookup_join(public.\"Item\")", "HASH_JOIN, FULL(s) LOOKUP_JOIN(item)")) {
            assertThat(Sql.rows(connection, "EXPLAIN SELECT /*+ " + hint + join).toString())
                    .contains("LookupJoinExec")
                    .doesNotContain("Note");
        }
        assertThat(Sql.rows(connection, "EXPLAIN SELECT /*+ LOOKUP_JOIN(s)" + join)
                        .toString())
                .contains("Note: LOOKUP_JOIN(sale) is not followed")
                .doesNotContain("LookupJoinExec");
        assertThat(Sql.rows(connection, "EXPLAIN SELECT /* LOOKUP_JOIN" + join).toString())
                .doesNotContain("Lookup");
    }

    private String line(String sql, String node) throws SQLException {
        List<String> plan = Sql.rows(connection, "EXPLAIN ANALYZE " + sql);
        assertThat(plan)
                .filteredOn(line -> line.strip().startsWith(node))
                .as(String.join("\n", plan))
                .hasSize(1);
        return plan.stream()
                .filter(line -> line.strip().startsWith(node))
                .findFirst()
                .orElseThrow();
    }
}
