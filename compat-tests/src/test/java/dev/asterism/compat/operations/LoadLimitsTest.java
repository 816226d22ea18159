package dev.asterism.compat.operations;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.await;
import static dev.asterism.compat.jdbc.Sql.inBackground;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.Sql;
import dev.asterism.compat.security.GuardedServer;
import dev.asterism.engine.activity.LoadLimits;
import dev.asterism.server.http.ServerOptions;
import dev.asterism.server.http.Supervision;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The queue for large statements, and the limits on connections, results and idle transactions. */
@Timeout(120)
class LoadLimitsTest {
    private static final String SCAN = "SELECT count(*) FROM big WHERE v = 3";

    @TempDir
    Path folder;

    private final List<Connection> connections = new ArrayList<>();
    private GuardedServer guarded;
    private Connection admin;

    private void start(LoadLimits limits, Duration idleTransaction) throws IOException, SQLException {
        guarded = new GuardedServer(
                folder,
                ServerOptions.loopback(0)
                        .withSupervision(new Supervision(limits, idleTransaction, Duration.ofHours(1))));
        admin = connect("ada");
    }

    private void startWithQueue(int running, int queued) throws IOException, SQLException {
        start(new LoadLimits(100, 100, running, queued), Duration.ofHours(1));
        run(
                admin,
                "CREATE TABLE big (id INT PRIMARY KEY, rising INT, v INT)",
                "INSERT INTO big SELECT i, i, i % 10 FROM generate_series(1, 200000) AS g(i)");
    }

    @AfterEach
    void stop() throws SQLException {
        for (Connection connection : connections) {
            connection.abort(Runnable::run);
        }
        guarded.close();
    }

    private Connection connect(String user) throws SQLException {
        Connection connection = guarded.connect(user);
        connections.add(connection);
        return connection;
    }

    private List<String> queries(String state) throws SQLException {
        return rows(
                admin,
                "SELECT query_id FROM information_schema.running_queries WHERE user_name = 'will' AND state = '" + state
                        + "'");
    }

    /** Starts a statement that never ends, and returns once it is listed. */
    private Future<String> occupy() throws Exception {
        Connection connection = connect("will");
        int before = queries("running").size();
        Future<String> endless = inBackground(() -> value(connection, Sql.ENDLESS));
        await(() -> queries("running").size() > before);
        return endless;
    }

    private Future<String> enqueue(Connection connection) throws Exception {
        int before = queries("queued").size();
        Future<String> scan = inBackground(() -> value(connection, SCAN));
        await(() -> queries("queued").size() > before);
        return scan;
    }

    /** A statement is listed while it is still being planned, so only another one's wait proves that the places are taken. */
    private void fillTheOnlyPlace() throws Exception {
        assertThat(occupy()).isNotDone();
        run(admin, "SET statement_timeout = 500");
        await(() -> {
            try {
                value(admin, SCAN);
                return false;
            } catch (SQLException stuck) {
                return true;
            }
        });
        run(admin, "RESET statement_timeout");
    }

    @Test
    void aFullQueueRefusesLargeQueriesAndSmallOnesPassIt() throws Exception {
        startWithQueue(1, 2);
        fillTheOnlyPlace();
        Future<String> first = enqueue(connect("will"));
        Future<String> second = enqueue(connect("will"));
        assertFails("53000", () -> run(admin, SCAN)).hasMessageContaining("queue of 2 is full");

        assertThat(value(admin, "SELECT v FROM big WHERE id = 150007")).isEqualTo("7");
        assertThat(value(admin, "SELECT v FROM big WHERE rising = 150008")).isEqualTo("8");
        run(
                admin,
                "INSERT INTO big VALUES (0, 0, 0)",
                "UPDATE big SET v = 1 WHERE id = 0",
                "DELETE FROM big WHERE id = 0");

        run(admin, "KILL QUERY " + queries("running").get(0));
        assertThat(List.of(first.get(), second.get())).containsOnly("20000");
        assertThat(
                        value(
                                admin,
                                "SELECT count(*) FROM information_schema.recent_queries WHERE user_name = 'will' AND queued_ms > 0 AND error_code IS NULL"))
                .isEqualTo("2");
    }

    @Test
    void aQueuedQueryCanBeCancelledAndGivesUpItsPlace() throws Exception {
        startWithQueue(1, 1);
        fillTheOnlyPlace();
        try (Statement statement = connect("will").createStatement()) {
            Future<?> waiting = inBackground(() -> assertFails("57014", () -> statement.execute(SCAN)));
            await(() -> !queries("queued").isEmpty());
            statement.cancel();
            waiting.get();
        }
        Future<String> next = enqueue(connect("will"));
        run(admin, "KILL QUERY " + queries("running").get(0));
        assertThat(next.get()).isEqualTo("20000");
    }

    @Test
    void longQueriesMakeRoomForOthersBelowTheLimit() throws Exception {
        int many = Math.min(20, Runtime.getRuntime().availableProcessors() + 1);
        startWithQueue(many + 1, 100);
        for (int count = 0; count < many; count++) {
            assertThat(occupy()).isNotDone();
        }
        assertThat(value(admin, SCAN)).isEqualTo("20000");
    }

    @Test
    void besideShortQueriesALongOneStillEndsOrTimesOut() throws Exception {
        startWithQueue(4, 1);
        Connection patient = connect("will");
        Connection hurried = connect("will");
        run(hurried, "SET statement_timeout = 500");
        Future<?> timedOut = inBackground(() -> assertFails("57014", () -> run(hurried, Sql.ENDLESS)));
        Future<String> written = inBackground(() -> value(
                patient,
                "INSERT INTO big SELECT 0, 0, sum(i % 2) FROM generate_series(1, 10000000) AS g(i) RETURNING v"));
        while (!timedOut.isDone() || !written.isDone()) {
            assertThat(value(admin, SCAN)).isEqualTo("20000");
        }
        timedOut.get();
        assertThat(written.get()).isEqualTo("5000000");
    }

    @Test
    void aClientThatIsSlowToFetchHoldsNoPlace() throws Exception {
        startWithQueue(1, 1);
        List<ResultSet> unread = new ArrayList<>();
        for (int count = 0; count < 5; count++) {
            unread.add(connect("will").createStatement().executeQuery(Sql.series(1_000_000)));
        }
        assertThat(value(admin, SCAN)).isEqualTo("20000");
        fillTheOnlyPlace();
        assertThat(enqueue(connect("will"))).isNotDone();
        // Nor does it lose its rows to a full queue.
        assertThat(rows(unread.get(0))).hasSize(1_000_000);
    }

    @Test
    void connectionsAreLimitedWithAFewKeptForAdmins() throws Exception {
        start(new LoadLimits(2, 100, 100, 100), Duration.ofHours(1));
        Connection second = connect("rita");
        assertFails("53300", () -> connect("rita")).hasMessageContaining("2 connections");
        second.close();
        assertThat(value(connect("rita"), "SELECT 1")).isEqualTo("1");
        for (int count = 0; count < 3; count++) {
            assertThat(value(connect("ada"), "SELECT 1")).isEqualTo("1");
        }
        assertFails("53300", () -> connect("ada"));
    }

    @Test
    void unreadResultsAreLimited() throws Exception {
        start(new LoadLimits(100, 2, 100, 100), Duration.ofHours(1));
        ResultSet first = admin.createStatement().executeQuery(Sql.series(1_000_000_000));
        admin.createStatement().execute(Sql.series(1_000_000_000));
        assertFails("54000", () -> run(admin, "SELECT 1")).hasMessageContaining("unread results");
        first.close();
        assertThat(value(admin, "SELECT 1")).isEqualTo("1");
    }

    @Test
    void anIdleTransactionOrResultIsEndedButAnIdleOrBusySessionIsNot() throws Exception {
        start(LoadLimits.forServer(), Duration.ofSeconds(2));
        run(admin, "CREATE TABLE t (i INT)");
        Connection idle = connect("rita");
        Future<String> busy = occupy();
        Connection inTransaction = connect("will");
        inTransaction.setAutoCommit(false);
        run(inTransaction, "INSERT INTO t VALUES (1)");
        connect("rita").createStatement().execute(Sql.series(1_000_000_000));

        await(() ->
                value(admin, "SELECT count(*) FROM information_schema.sessions").equals("3"));
        assertFails("25P03", inTransaction::commit).hasMessageContaining("idle");
        assertThat(value(idle, "SELECT count(*) FROM t")).isEqualTo("0");
        assertThat(busy).isNotDone();
    }
}
