package dev.asterism.compat.limit;

import static dev.asterism.compat.jdbc.Sql.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.*;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Each statement here would take minutes or for ever, if a timeout or a cancel did not reach its work. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class CancelReachTest {
    private Connection connection;

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverManager.getConnection("jdbc:asterism:mem:");
        run(connection, "CREATE TABLE t AS SELECT 1 AS a, repeat('a', 4000000) AS s");
    }

    @AfterEach
    void stillWorks() throws SQLException {
        try (Connection open = connection) {
            run(open, "RESET statement_timeout");
            assertThat(value(open, "SELECT a FROM t")).isEqualTo("1");
        }
    }

    private void timesOut(String sql) throws SQLException {
        run(connection, "SET statement_timeout = '200ms'");
        assertFails("57014", () -> run(connection, sql));
    }

    @Test
    void parsing() throws SQLException {
        run(connection, "SET statement_timeout = '1ms'");
        // Its syntax error is at the end, which is never reached.
        assertFails(
                "57014", () -> run(connection, "VALUES " + Trials.list(200_000, ",", "(#)") + " nonsense nonsense"));
    }

    @Test
    void planning() throws Exception {
        String joins = "SELECT 1 FROM t " + Trials.list(399, " ", "JOIN t t# ON t#.a = t.a");
        String slow = "EXPLAIN " + Trials.list(6, " UNION ALL ", joins);
        try (Statement statement = connection.createStatement()) {
            Future<Boolean> running = inBackground(() -> statement.execute(slow));
            await(() -> isOptimizing() || running.isDone());
            await(() -> {
                statement.cancel();
                return running.isDone();
            });
            assertThatThrownBy(running::get).hasMessageContaining("cancelled");
        }
    }

    private static boolean isOptimizing() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(Arrays::stream)
                .anyMatch(frame -> frame.getClassName().startsWith("dev.asterism.planner.optimize."));
    }

    @Test
    void oneMatchOfARegularExpression() throws SQLException {
        timesOut("SELECT s ~ '(a?){200}(a{200}){4}b' FROM t");
    }

    @Test
    void aConstantThatIsFolded() throws SQLException {
        timesOut("EXPLAIN SELECT repeat('a', 4000000) ~ '(a?){200}(a{200}){4}b'");
    }

    @Test
    void oneMatchOfLike() throws SQLException {
        timesOut("SELECT s LIKE '%' || repeat('a', 1000000) || 'b%' FROM t");
    }

    @Test
    void aFewRowsOfVeryLongNumbers() throws SQLException {
        timesOut("SELECT ln(1e100000::numeric + g) > 0 FROM generate_series(1, 60) g");
    }

    @Test
    void recursion() throws SQLException {
        timesOut("WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r");
    }

    @Test
    void checkpointAndVacuum() throws SQLException {
        run(connection, "CREATE TABLE u (n BIGINT PRIMARY KEY, s VARCHAR)");
        for (int part = 0; part < 40; part++) {
            run(
                    connection,
                    "INSERT INTO u SELECT i * 40 + " + part + ", md5(CAST(i AS VARCHAR)) FROM (" + series(1000) + ")");
        }
        run(connection, "DELETE FROM u WHERE n % 2 = 0", "SET statement_timeout = '1ms'");
        assertFails("57014", () -> run(connection, "CHECKPOINT"));
        assertFails("57014", () -> run(connection, "VACUUM u"));
        run(connection, "RESET statement_timeout", "VACUUM");
        assertThat(value(connection, "SELECT count(*), min(n) FROM u")).isEqualTo("20000|41");
    }
}
