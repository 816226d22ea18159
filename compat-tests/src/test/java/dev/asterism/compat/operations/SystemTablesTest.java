package dev.asterism.compat.operations;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.await;
import static dev.asterism.compat.jdbc.Sql.inBackground;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.compat.jdbc.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The views of sessions, queries and storage, and KILL. */
@Timeout(120)
class SystemTablesTest {
    private static final String OTHERS_QUERY =
            " FROM information_schema.running_queries JOIN information_schema.sessions USING (session_id) WHERE NOT is_current";

    private Connection watcher;
    private Connection worker;

    @BeforeEach
    void connect() throws SQLException {
        String url = "jdbc:asterism:mem:" + UUID.randomUUID() + "?block_rows=100&extent_rows=100000&application_name=";
        watcher = DriverManager.getConnection(url + "watcher");
        worker = DriverManager.getConnection(url + "worker");
    }

    @AfterEach
    void close() throws SQLException {
        worker.close();
        watcher.close();
    }

    private String workersId() throws SQLException {
        return value(watcher, "SELECT session_id FROM information_schema.sessions WHERE application_name = 'worker'");
    }

    @Test
    void sessionsShowTheirState() throws SQLException {
        String states =
                "SELECT application_name, state, transaction_start IS NOT NULL FROM information_schema.sessions";
        assertThat(rows(watcher, states)).containsExactly("watcher|active|false", "worker|idle|false");
        run(worker, "SET application_name = 'renamed'", "BEGIN");
        assertThat(rows(watcher, states)).endsWith("renamed|idle in transaction|true");
        worker.close();
        assertThat(rows(watcher, states)).hasSize(1);
    }

    @Test
    void recentQueriesKeepOutcomesAndAreBounded() throws SQLException {
        run(worker, "CREATE TABLE t (i INT)", "INSERT INTO t VALUES (1), (0)");
        rows(worker, "SELECT * FROM t");
        assertFails("22012", () -> run(worker, "SELECT 1 / i FROM t"));
        assertFails("42601", () -> run(worker, "SELEC"));
        assertThat(rows(watcher, "SELECT query, row_count, error_code FROM information_schema.recent_queries"))
                .endsWith(
                        "INSERT INTO t VALUES (1), (0)|2|null",
                        "SELECT * FROM t|2|null",
                        "SELECT 1 / i FROM t|0|22012",
                        "SELEC|0|42601");
        for (int count = 0; count < 1000; count++) {
            run(worker, "COMMIT");
        }
        run(worker, "SELECT '" + "\uD83D\uDE00x".repeat(9000) + "'");
        assertThat(value(watcher, "SELECT count(*), max(length(query)) < 5000 FROM information_schema.recent_queries"))
                .isEqualTo("1000|true");
    }

    @Test
    void noSecretIsListed() throws SQLException {
        for (String sql : List.of(
                "ATTACH 'jdbc:none:hunter2' AS other",
                "ATTACH $$none:hunter2$$ AS other (USER 'u', PASSWORD E'\\'hunter2') -- hunter2",
                "ATACH 'jdbc:none:hunter2' AS other",
                "ATTACH \"jdbc:none:hunter2\" AS other",
                "ATTACH 'jdbc:none:' AS other (PASSWORD \"hunter2\")",
                "ATTACH 'jdbc:none:' AS other (PASSWORD = my-hunter2, USER u)",
                "ATTACH jdbc:none:u:hunter2@place AS other",
                "ATTACH 'jdbc:none://u:it'hunter2@place' AS other",
                "ATTACH 'jdbc:none:' AS other (PWD hunter2)",
                "EXPLAIN ATTACH 'jdbc:none:' AS other (PASSWORD one,hunter2)",
                "ATTACH 'jdbc:none:hunter2")) {
            assertThatThrownBy(() -> run(worker, sql)).isInstanceOf(SQLException.class);
        }
        assertThat(rows(watcher, "SELECT * FROM information_schema.recent_queries"))
                .hasSizeGreaterThanOrEqualTo(5)
                .noneMatch(row -> row.contains("hunter2"));
    }

    @Test
    void killQueryStopsOnlyTheQuery() throws Exception {
        Future<?> endless = inBackground(() -> assertFails("57014", () -> run(worker, Sql.ENDLESS)));
        await(() -> rows(watcher, "SELECT query" + OTHERS_QUERY).contains(Sql.ENDLESS));
        String kill = "KILL QUERY " + value(watcher, "SELECT query_id" + OTHERS_QUERY);
        run(watcher, kill);
        endless.get();
        assertThat(value(worker, "SELECT 1")).isEqualTo("1");
        assertFails("42704", () -> run(watcher, kill));
    }

    @Test
    void anUnreadResultShowsItsProgressAndCanBeKilled() throws SQLException {
        run(worker, "CREATE TABLE t AS " + Sql.series(200_000), "SET threads = 1");
        try (Statement statement = worker.createStatement()) {
            ResultSet result = statement.executeQuery("SELECT * FROM t");
            for (int row = 0; row < 100_000; row++) {
                result.next();
            }
            assertThat(value(watcher, "SELECT running_queries.state, progress BETWEEN 0.45 AND 0.55" + OTHERS_QUERY))
                    .isEqualTo("sending|true");
            run(watcher, "KILL QUERY " + value(watcher, "SELECT query_id" + OTHERS_QUERY));
            assertThat(rows(watcher, "SELECT query_id" + OTHERS_QUERY)).isEmpty();
            assertFails("57014", () -> rows(result));
        }
    }

    @Test
    void killSessionRollsBackWhetherItRunsOrWaits() throws Exception {
        run(worker, "CREATE TABLE t (i INT)", "BEGIN", "INSERT INTO t VALUES (1)");
        Future<?> endless = inBackground(() -> assertFails("57P01", () -> run(worker, Sql.ENDLESS)));
        await(() -> rows(watcher, "SELECT query" + OTHERS_QUERY).contains(Sql.ENDLESS));
        run(watcher, "KILL SESSION " + workersId());
        endless.get();
        assertThat(worker.isValid(1)).isFalse();
        assertThat(value(watcher, "SELECT (SELECT count(*) FROM t), count(*) FROM information_schema.sessions"))
                .isEqualTo("0|1");
        assertFails("42704", () -> run(watcher, "KILL SESSION 99"));
        assertFails("42601", () -> run(watcher, "KILL 1"));
    }

    @Test
    void extentsShowRowsBoundsAndEncodings() throws SQLException {
        run(
                worker,
                "CREATE TABLE t AS SELECT i, 'v' || (i % 3) AS label, nullif(i % 2, 0) * 0.5::double precision AS half FROM generate_series(-5, 99994) AS g(i)",
                "CHECKPOINT",
                "DELETE FROM t WHERE i BETWEEN 10 AND 19",
                "INSERT INTO t VALUES (7, 'tail', NULL)",
                "ALTER TABLE t ADD COLUMN later DATE DEFAULT DATE '2020-02-29'",
                "CREATE TEMPORARY TABLE hidden (i INT)");
        assertThat(
                        rows(
                                watcher,
                                "SELECT table_name, row_count, deleted_rows, tail_rows, extent_count, bytes > 0 FROM information_schema.table_sizes"))
                .containsExactly("t|99991|10|1|1|true");
        assertThat(rows(
                        watcher,
                        "SELECT is_tail, row_count, deleted_rows, block_count FROM information_schema.extents"))
                .containsExactly("false|99990|10|1000", "true|1|0|1");
        assertThat(rows(watcher, """
                SELECT column_name, encoding, lower_bound, upper_bound, null_count, c.bytes BETWEEN 1 AND e.bytes
                FROM information_schema.extent_columns c JOIN information_schema.extents e USING (extent_id)
                WHERE NOT is_tail ORDER BY 1"""))
                .containsExactly(
                        "half|plain|-0.5|0.5|50000|true",
                        "i|packed|-5|99994|0|true",
                        "label|dictionary|v-1|v2|0|true",
                        "later|constant|2020-02-29|2020-02-29|0|false");
    }

    @Test
    void settingsShowTheirValues() throws SQLException {
        run(worker, "SET application_name = 'changed'");
        assertThat(value(
                        worker,
                        "SELECT setting, reset_value FROM information_schema.settings WHERE name = 'application_name'"))
                .isEqualTo("changed|worker");
    }
}
