package dev.asterism.compat.memory;

import static dev.asterism.compat.memory.Queries.assertFails;
import static dev.asterism.compat.memory.Queries.count;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.engine.Database;
import dev.asterism.engine.ResourceUsage;
import dev.asterism.server.http.DatabaseServer;
import dev.asterism.server.http.ServerOptions;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Many owners on one small budget, as under {@code serve --memory}. */
@Timeout(120)
class BudgetTest {
    private static LocalServer serve(String budget) throws SQLException, IOException {
        Database database = Database.inMemory(Map.of("memory_limit", budget));
        return new LocalServer(database, DatabaseServer.start(database, ServerOptions.loopback(0)));
    }

    @Test
    void anOpenTransactionReservesItsRows() throws SQLException, IOException {
        try (LocalServer server = serve("4m");
                Connection connection = server.connect()) {
            count(connection, "CREATE TABLE t (s VARCHAR)");
            String megabyte = "INSERT INTO t SELECT repeat('x', 1000) FROM generate_series(1, 1000)";
            count(connection, "BEGIN");
            count(connection, megabyte);
            assertThat(server.database().usage().reservedBytes()).isGreaterThanOrEqualTo(1_000_000);
            assertFails("53200", () -> {
                for (int i = 0; i < 5; i++) {
                    count(connection, megabyte);
                }
            });
            assertThat(count(connection, "SELECT 1 FROM t")).isIn(1000L, 2000L, 3000L);
            count(connection, "COMMIT");
            assertThat(server.database().usage().reservedBytes()).isZero();
        }
    }

    @Test
    void returnedRowsWaitOnDisk() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:asterism:mem:?memory_limit=1m")) {
            count(connection, "CREATE TABLE t (i BIGINT)");
            assertThat(count(connection, "INSERT INTO t SELECT * FROM generate_series(1, 300000) RETURNING i, -i"))
                    .isEqualTo(300_000);
        }
    }

    @Test
    void whatCannotSpillFailsAlone() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:asterism:mem:?memory_limit=1m");
                Statement bystander = connection.createStatement()) {
            ResultSet open = bystander.executeQuery("SELECT i FROM generate_series(1, 100000) AS g(i) ORDER BY -i");
            assertFails(
                    "53200",
                    () -> count(
                            connection, "SELECT string_agg('row ' || i, ',') FROM generate_series(1, 200000) AS g(i)"));
            assertFails(
                    "53200",
                    () -> count(
                            connection,
                            "WITH RECURSIVE r(i) AS (SELECT * FROM generate_series(1, 200000) UNION SELECT -i FROM r) SELECT * FROM r"));
            for (long expected = 100_000; expected > 0; expected--) {
                assertThat(open.next() ? open.getLong(1) : -1).isEqualTo(expected);
            }
        }
    }

    @Test
    void statementsThatEachWantTheWholeBudgetAllFinish() throws Exception {
        List<String> queries = List.of(
                "SELECT 1 FROM (SELECT row_number() OVER (ORDER BY -i) AS n FROM t) w WHERE n = 400000",
                "SELECT 1 FROM (SELECT DISTINCT i * i AS j FROM t) d HAVING count(*) = 400000",
                "SELECT 1 FROM t a JOIN t b ON a.i * a.i = b.i * b.i HAVING sum(a.i - b.i + 1) = 400000");
        ExecutorService clients = Executors.newCachedThreadPool();
        try (LocalServer server = serve("24m");
                Connection setup = server.connect()) {
            count(setup, "CREATE TABLE t AS SELECT i::BIGINT AS i FROM generate_series(1, 400000) AS g(i)");
            List<Callable<Long>> work = new ArrayList<>();
            for (int client = 0; client < 9; client++) {
                String sql = queries.get(client % queries.size());
                work.add(() -> {
                    try (Connection connection = server.connect()) {
                        return count(connection, sql);
                    }
                });
            }
            for (Future<Long> answer : clients.invokeAll(work)) {
                assertThat(answer.get()).isOne();
            }
        } finally {
            clients.shutdownNow();
        }
    }

    /** The scans never end, so the point queries can only finish beside them. */
    @Test
    void smallQueriesPassScansThatUseEveryWorker() throws Exception {
        String url = "jdbc:asterism:mem:fairness?threads="
                + Math.min(256, 2 * Runtime.getRuntime().availableProcessors()) + "&block_rows=256";
        ExecutorService clients = Executors.newCachedThreadPool();
        try (Connection connection = DriverManager.getConnection(url);
                Connection scanning = DriverManager.getConnection(url);
                Statement scan = scanning.createStatement()) {
            count(connection, "CREATE TABLE t (i BIGINT PRIMARY KEY)");
            count(connection, "INSERT INTO t SELECT * FROM generate_series(1, 100000)");
            long idle = ResourceUsage.inThisJvm().reservedBytes();
            Future<?> endless = clients.submit(() ->
                    assertFails("57014", () -> scan.executeQuery("SELECT max(a.i + b.i + c.i) FROM t a, t b, t c")));
            while (ResourceUsage.inThisJvm().reservedBytes() < idle + 2 * 100_000 * Long.BYTES) {
                Thread.sleep(1);
            }
            for (int key = 1; key <= 20; key++) {
                assertThat(count(connection, "SELECT i FROM t WHERE i = " + key))
                        .isOne();
                assertThat(count(connection, "SELECT i % 7 FROM t GROUP BY 1")).isEqualTo(7);
            }
            assertThat(endless).isNotDone();
            scan.cancel();
            endless.get();
        } finally {
            clients.shutdownNow();
        }
    }
}
