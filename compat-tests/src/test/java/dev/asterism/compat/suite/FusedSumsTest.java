package dev.asterism.compat.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.benchmarks.suite.Query;
import dev.asterism.compat.oracle.Oracle;
import dev.asterism.compat.oracle.Outcome;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sums of batches, which a union keeps from being summed as stored blocks. */
class FusedSumsTest {
    private static final String ROWS = """
            CREATE TABLE t AS SELECT CAST(i % 3 AS INTEGER) AS g, CAST(i % 977 - 400 AS INTEGER) AS units,
              CAST((i * 7919 % 100000 - 20000) * 0.01 AS DECIMAL(12, 2)) AS price, CAST(i % 11 * 0.01 AS DECIMAL(4, 2)) AS cut,
              CASE WHEN i % 1000 <> 5 THEN i END AS holes,
              CASE WHEN i = 39000 THEN 9000000000000000000 WHEN i > 30000 THEN 400000000000000000 ELSE i END AS huge,
              CAST(CASE WHEN i = 39000 THEN 50000 ELSE 3 END AS INTEGER) AS spike
            FROM (SELECT CAST(n AS BIGINT) AS i FROM generate_series(1, 40000) s(n)) numbers
            """;

    private static final String UNION = "(SELECT * FROM t WHERE g = 0 UNION ALL SELECT * FROM t WHERE g > 0) u";

    private static Connection asterism() throws SQLException {
        return loaded(DriverManager.getConnection("jdbc:asterism:mem:?batch_rows=64&threads=2"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sum(price), sum(price * (1 - cut)), sum(price * (1 - cut) * (1.005 + cut)), avg(units), count(*)",
                "sum(units * units - g), sum(price + units), sum(CAST(units AS DECIMAL(20, 4)) - price), sum(2)",
                "sum(holes + 1), avg(holes), count(*)",
                "sum(huge), sum(huge - units), count(*)",
                "sum(CAST(huge AS DECIMAL(25, 0)) * price), count(*)",
                "sum(CAST(price AS INTEGER) * 2), sum(price + NULL), count(*)"
            })
    void agreesWithDuckDb(String sums) throws SQLException {
        String sql = "SELECT g, " + sums + " FROM " + UNION + " GROUP BY ROLLUP (g)";
        try (Connection asterism = asterism();
                Connection duckDb = loaded(Oracle.DUCKDB.open())) {
            SuiteComparison.assertAllPassed(
                    SuiteComparison.compare(sums, List.of(new Query(sums, sql)), asterism, duckDb), 1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"spike * spike", "huge + huge", "CAST(spike AS SMALLINT) + 1"})
    void aLateOverflowIsStillAnError(String value) throws SQLException {
        try (Connection asterism = asterism()) {
            String sql = "SELECT g, sum(" + value + "), count(*) FROM " + UNION + " GROUP BY g";
            assertThat(Outcome.of(asterism, sql).sqlState()).isEqualTo("22003");
        }
    }

    private static Connection loaded(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(ROWS);
        }
        return connection;
    }
}
