package dev.asterism.compat.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.benchmarks.suite.Query;
import dev.asterism.compat.jdbc.Sql;
import dev.asterism.compat.oracle.Oracle;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Short batches make these few rows take the ways of millions of groups, and of groups with millions of values. */
class LargeAggregatesTest {
    private static final String ROWS = """
            CREATE TABLE t AS SELECT i AS id, CAST(i * i % 7 AS INTEGER) AS few, i * 7919 % 9001 - 4000 AS dense,
              (i * i % 20011 - 10000) * 900000000000007 AS sparse,
              CASE i % 4 WHEN 0 THEN i % 100 - 50 WHEN 1 THEN 68719476736 - i % 9 WHEN 2 THEN i % 9 - 68719476740 END AS mixed,
              CASE WHEN i % 5 > 0 THEN CAST(i * 31 % 1013 AS DOUBLE PRECISION) / 8 - 40 END AS measure,
              CASE WHEN i % 3 = 0 THEN 'a phrase that is long, number ' || CAST(i % 41 AS VARCHAR) END AS phrase,
              CASE WHEN i < 8000 THEN i % 50 ELSE i * 1000003 END AS widening,
              CAST(i * 7919 % 5003 AS VARCHAR) AS code
            FROM (SELECT CAST(n AS BIGINT) AS i FROM generate_series(1, 12000) s(n)) numbers
            """;
    private static final List<String> CALLS = List.of(
            "count(DISTINCT sparse)",
            "count(DISTINCT dense), count(DISTINCT mixed) FILTER (WHERE id > 9), count(*), avg(dense), sum(sparse)",
            "median(measure), percentile_disc(0.25) WITHIN GROUP (ORDER BY sparse), median(few)",
            "percentile_cont(0.99) WITHIN GROUP (ORDER BY dense DESC) FILTER (WHERE few > 1), min(phrase)");

    @Test
    void selectsManyPercentilesOfALargeGroup() throws SQLException {
        String sql = "SELECT CAST(percentile_disc(ARRAY[0.5, 0, 1, 0.25, 0.2501, 0.9, 0.1, 0.7, 0.3, 0.99])"
                + " WITHIN GROUP (ORDER BY %s) AS DECIMAL(30, 3)[]) FROM t";
        try (Connection asterism = DriverManager.getConnection("jdbc:asterism:mem:?block_rows=512&threads=2")) {
            Sql.run(asterism, ROWS);
            for (String value : List.of("id", "few", "sparse", "mixed", "measure")) {
                // A wide decimal is sorted, and not selected.
                String sorted = Sql.value(asterism, sql.formatted("CAST(" + value + " AS DECIMAL(30, 3))"));
                assertThat(Sql.value(asterism, sql.formatted(value))).isEqualTo(sorted);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "()",
                "few",
                "sparse",
                "code",
                "dense, few",
                "sparse, mixed, phrase",
                "widening, mixed",
                "ROLLUP (few, dense)"
            })
    void agreesWithDuckDb(String keys) throws SQLException {
        String columns = keys.replaceAll("ROLLUP|[()]", "");
        List<Query> queries = CALLS.stream()
                .map(calls -> "SELECT %s FROM t GROUP BY %s"
                        .formatted(columns.isEmpty() ? calls : calls + ", " + columns, keys))
                .flatMap(sql -> Stream.of(
                        sql,
                        sql + " ORDER BY 1 DESC NULLS LAST" + (columns.isEmpty() ? "" : ", " + columns) + " LIMIT 7"))
                .map(sql -> new Query(sql, sql))
                .toList();
        try (Connection asterism =
                        DriverManager.getConnection("jdbc:asterism:mem:?block_rows=512&batch_rows=32&threads=3");
                Connection duckDb = Oracle.DUCKDB.open()) {
            Sql.run(asterism, ROWS);
            Sql.run(duckDb, ROWS);
            SuiteComparison.assertAllPassed(SuiteComparison.compare(keys, queries, asterism, duckDb), queries.size());
        }
    }
}
