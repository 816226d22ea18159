package dev.asterism.compat.server;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.compat.jdbc.Sql;
import dev.asterism.server.http.DatabaseServer;
import dev.asterism.server.http.ServerOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Broken sockets, silent clients and stopped servers. */
@Timeout(120)
class ConnectionLossTest {
    @ParameterizedTest
    @EnumSource(CuttingProxy.Cut.class)
    void aCutNeitherDoublesNorDropsAWrite(CuttingProxy.Cut cut) throws SQLException, IOException {
        try (LocalServer server = LocalServer.start();
                CuttingProxy proxy = new CuttingProxy(server.server().port());
                Connection connection = DriverManager.getConnection(proxy.url())) {
            run(connection, "CREATE TABLE t (a INT)");
            proxy.cut(cut, 2);
            run(connection, "INSERT INTO t VALUES (1)");
            connection.setAutoCommit(false);
            proxy.cut(cut, 1);
            run(connection, "INSERT INTO t VALUES (2)");
            proxy.cut(cut, 1);
            connection.commit();
            ResultSet result = connection.createStatement().executeQuery(Sql.series(100_000));
            proxy.cut(cut, 1);
            assertThat(rows(result)).hasSize(100_000);
            assertThat(proxy.cutsLeft()).isZero();
            try (Connection direct = server.connect()) {
                assertThat(rows(direct, "SELECT a FROM t ORDER BY a")).containsExactly("1", "2");
            }
        }
    }

    @ParameterizedTest
    @EnumSource(CuttingProxy.Cut.class)
    void aCommitThatIsAlwaysCutFailsAndRanAtMostOnce(CuttingProxy.Cut cut) throws Exception {
        try (LocalServer server = LocalServer.start();
                CuttingProxy proxy = new CuttingProxy(server.server().port());
                Connection connection = DriverManager.getConnection(proxy.url());
                Connection direct = server.connect()) {
            run(connection, "CREATE TABLE t (a INT)");
            connection.setAutoCommit(false);
            run(connection, "INSERT INTO t VALUES (1)");
            proxy.cut(cut, 100);
            assertFails("08006", connection::commit);
            assertFails("08003", connection::commit);
            int count = rows(direct, "SELECT a FROM t").size();
            switch (cut) {
                case BEFORE_REQUEST, WITHIN_REQUEST -> assertThat(count).isZero();
                case AFTER_REQUEST -> assertThat(count).isIn(0, 1);
                case BEFORE_REPLY, WITHIN_REPLY -> assertThat(count).isOne();
            }
        }
    }

    @Test
    void whenNoReplyEverComesTheConnectionFailsAndTheWriteRanOnce() throws SQLException, IOException {
        try (LocalServer server = LocalServer.start();
                CuttingProxy proxy = new CuttingProxy(server.server().port());
                Connection connection = DriverManager.getConnection(proxy.url());
                Connection direct = server.connect()) {
            run(connection, "CREATE TABLE t (a INT)");
            proxy.cut(CuttingProxy.Cut.BEFORE_REPLY, 100);
            assertFails("08006", () -> run(connection, "INSERT INTO t VALUES (1)"));
            assertThat(connection.isClosed()).isTrue();
            assertThat(rows(direct, "SELECT a FROM t")).containsExactly("1");
        }
    }

    @Test
    void theNetworkTimeoutClosesTheConnection() throws SQLException, IOException {
        try (LocalServer server = LocalServer.start();
                Connection connection = server.connect()) {
            connection.setNetworkTimeout(Runnable::run, 200);
            assertFails("08006", () -> run(connection, Sql.ENDLESS));
            assertThat(connection.isClosed()).isTrue();
        }
    }

    @Test
    void aSilentClientExpiresWhileAnIdleOrWaitingOneStays() throws Exception {
        ServerOptions options = new ServerOptions("127.0.0.1", 0, Set.of(), Duration.ofSeconds(2), 1 << 20);
        try (LocalServer server = LocalServer.start(options);
                Connection idle = server.connect();
                Connection waiting = server.connect()) {
            int port = server.server().port();
            assertThat(RawHttp.json(port, "{'request': 'openConnection', 'connectionId': 'c'}")
                            .status())
                    .isEqualTo(200);
            Statement statement = waiting.createStatement();
            statement.setQueryTimeout(3);
            assertFails("57014", () -> statement.execute(Sql.ENDLESS));
            // Opening an id that is in use fails, and does not count as hearing from its client.
            Sql.await(() -> RawHttp.json(port, "{'request': 'openConnection', 'connectionId': 'c'}")
                            .status()
                    == 200);
            assertThat(value(idle, "SELECT 1")).isEqualTo("1");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aVanishedClientIsRolledBackAndItsQueryStopped(boolean busy) throws Exception {
        ServerOptions options = new ServerOptions("127.0.0.1", 0, Set.of(), Duration.ofSeconds(2), 1 << 20);
        vanish(options, busy);
    }

    @Test
    @Tag("long")
    @Timeout(60)
    void aVanishedClientIsFreedLongBeforeTheIdleTimeout() throws Exception {
        vanish(ServerOptions.loopback(0), true);
    }

    private static void vanish(ServerOptions options, boolean busy) throws Exception {
        try (LocalServer server = LocalServer.start(options)) {
            CuttingProxy proxy = new CuttingProxy(server.server().port());
            try (Connection connection = DriverManager.getConnection(proxy.url())) {
                try (proxy) {
                    run(connection, "CREATE TABLE t (a INT)", "BEGIN", "INSERT INTO t VALUES (1)");
                    assertThat(connection
                                    .createStatement()
                                    .executeQuery(Sql.series(1_000_000))
                                    .next())
                            .isTrue();
                    if (busy) {
                        int before = proxy.calls();
                        Future<String> query = Sql.inBackground(() -> value(connection, Sql.ENDLESS));
                        Sql.await(() -> proxy.calls() > before);
                        assertThat(query).isNotDone();
                    }
                    assertThat(server.database().usage().pinnedSnapshots()).isPositive();
                }
                Sql.await(() -> server.database().usage().pinnedSnapshots() == 0);
            }
            try (Connection direct = server.connect()) {
                assertThat(rows(direct, "SELECT a FROM t")).isEmpty();
            }
        }
    }

    @Test
    void aTransactionDoesNotSurviveARestartUnnoticed() throws SQLException, IOException {
        try (LocalServer first = LocalServer.start();
                Connection connection = first.connect()) {
            run(connection, "CREATE TABLE t (a INT)");
            connection.setAutoCommit(false);
            run(connection, "INSERT INTO t VALUES (1)");
            first.server().close();
            try (DatabaseServer second = DatabaseServer.start(
                            first.database(),
                            ServerOptions.loopback(first.server().port()));
                    Connection fresh = DriverManager.getConnection(second.url())) {
                assertThat(connection.isValid(5)).isFalse();
                assertFails("08003", connection::commit);
                assertThat(rows(fresh, "SELECT a FROM t")).isEmpty();
            }
        }
    }

    @Test
    void aWriteWhoseReplyIsLostInARestartIsNotSaidToBeRolledBack() throws Exception {
        CompletableFuture<DatabaseServer> restarted = new CompletableFuture<>();
        try (LocalServer first = LocalServer.start();
                CuttingProxy proxy = new CuttingProxy(first.server().port());
                Connection connection = DriverManager.getConnection(proxy.url())) {
            run(connection, "CREATE TABLE t (a INT)");
            proxy.beforeEachCut(() -> {
                first.server().close();
                restarted.complete(DatabaseServer.start(
                        first.database(), ServerOptions.loopback(first.server().port())));
            });
            proxy.cut(CuttingProxy.Cut.BEFORE_REPLY, 1);
            assertFails("08006", () -> run(connection, "INSERT INTO t VALUES (1)"));
            assertThat(connection.isClosed()).isTrue();
            try (DatabaseServer second = restarted.get();
                    Connection fresh = DriverManager.getConnection(second.url())) {
                assertThat(rows(fresh, "SELECT a FROM t")).containsExactly("1");
            }
        }
    }

    @Test
    void stoppingLetsARunningStatementComeToItsOwnEnd() throws Exception {
        try (LocalServer server = LocalServer.start();
                Connection connection = server.connect()) {
            run(connection, "SET statement_timeout = 1000");
            Future<String> query = Sql.inBackground(() -> value(connection, Sql.ENDLESS));
            Sql.await(() -> query.isDone()
                    || server.database().activity().runningQueries().findAny().isPresent());
            server.server().close();
            assertThatThrownBy(query::get).cause().hasMessageContaining("timed out");
        }
    }

    @Test
    @Tag("long")
    void stoppingCancelsWhatWillNotFinishAndStillAnswers() throws Exception {
        try (LocalServer server = LocalServer.start();
                Connection connection = server.connect()) {
            Future<String> query = Sql.inBackground(() -> value(connection, Sql.ENDLESS));
            Thread.sleep(1000);
            server.server().close();
            assertThatThrownBy(query::get).cause().extracting("SQLState").isIn("57014", "08003");
        }
    }

    @Test
    void aPortWithNoServerIsNamed() throws IOException {
        try (Socket held = new Socket()) {
            held.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String address = "127.0.0.1:" + held.getLocalPort();
            assertFails("08001", () -> DriverManager.getConnection("jdbc:asterism://" + address))
                    .hasMessageStartingWith("Cannot connect to " + address);
        }
    }
}
