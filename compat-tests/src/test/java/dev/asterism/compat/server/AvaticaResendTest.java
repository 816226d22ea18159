package dev.asterism.compat.server;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.compat.jdbc.Sql;
import dev.asterism.compat.server.CuttingProxy.Cut;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.calcite.avatica.AvaticaClientRuntimeException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The stock Avatica driver sends a request again when its socket breaks before the reply. */
@ParameterizedClass
@ValueSource(strings = {"protobuf", "json"})
@Timeout(120)
class AvaticaResendTest {
    private static final String INSERT = "INSERT INTO t VALUES (1)";

    @Parameter
    String serialization;

    private LocalServer server;
    private CuttingProxy proxy;
    private Connection watcher;
    private Connection connection;
    private Statement statement;

    @BeforeEach
    void open() throws SQLException, IOException {
        server = LocalServer.start();
        proxy = new CuttingProxy(server.server().port(), "POST / ");
        watcher = server.connect();
        connection = DriverManager.getConnection(
                "jdbc:avatica:remote:url=http://127.0.0.1:" + proxy.port() + ";serialization=" + serialization);
        statement = connection.createStatement();
        statement.execute("CREATE TABLE t (i INT)");
    }

    @AfterEach
    void close() throws SQLException, IOException {
        connection.close();
        watcher.close();
        proxy.close();
        server.close();
    }

    @Test
    void everyKindOfWriteRunsOnce() throws SQLException {
        PreparedStatement prepared = connection.prepareStatement("INSERT INTO t VALUES (?)");
        prepared.setInt(1, 1);
        List<ThrowingCallable> writes = List.of(
                () -> statement.execute(INSERT),
                () -> statement.execute(INSERT + " RETURNING i"),
                prepared::execute,
                () -> {
                    statement.addBatch(INSERT);
                    statement.executeBatch();
                },
                () -> {
                    prepared.addBatch();
                    prepared.executeBatch();
                });
        int expected = 0;
        for (ThrowingCallable write : writes) {
            proxy.cut(Cut.BEFORE_REPLY, 1);
            // The driver throws some failures unchecked, with no SQLException around them.
            assertThatThrownBy(write).hasStackTraceContaining("08007").hasMessageContaining("it succeeded");
            assertThat(rowCount()).isEqualTo(++expected);
        }
    }

    @Test
    void aLostRefusalIsRepeatedAndOneThatArrivesFreesTheWrite() throws SQLException {
        proxy.cut(Cut.BEFORE_REPLY, 3);
        assertFails("08007", () -> statement.execute(INSERT));
        assertThat(rowCount()).isOne();
        statement.execute(INSERT);
        assertThat(rowCount()).isEqualTo(2);
    }

    @Test
    void aCopyWaitsForAFirstAttemptThatStillRuns() throws Exception {
        int callsBefore = proxy.calls();
        proxy.cut(Cut.AFTER_REQUEST, 1);
        Future<?> write =
                Sql.inBackground(() -> assertFails("08007", () -> statement.execute("INSERT INTO t " + Sql.ENDLESS))
                        .hasMessageContaining("it failed with 57014"));
        String running = "SELECT query_id FROM information_schema.running_queries WHERE query LIKE 'INSERT%'";
        Sql.await(() ->
                proxy.calls() == callsBefore + 2 && !Sql.rows(watcher, running).isEmpty());
        Sql.run(watcher, "KILL QUERY " + Sql.value(watcher, running));
        write.get();
    }

    /** Run again, the commit would find no transaction, and seem to succeed. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCommitThatFailedDoesNotSeemToSucceed(boolean byAutoCommit) throws SQLException {
        statement.execute(INSERT);
        connection.setAutoCommit(false);
        statement.execute("UPDATE t SET i = 2");
        Sql.run(watcher, "UPDATE t SET i = 3");
        proxy.cut(Cut.BEFORE_REPLY, 1);
        assertThatThrownBy(() -> {
                    if (byAutoCommit) {
                        connection.setAutoCommit(true);
                        connection.getAutoCommit();
                    } else {
                        connection.commit();
                    }
                })
                .isInstanceOfSatisfying(AvaticaClientRuntimeException.class, failure -> {
                    assertThat(failure.getSqlState()).isEqualTo("08007");
                    assertThat(failure.getMessage()).contains("it failed with 40001");
                });
    }

    @Test
    void aQueryAndAWriteThatNeverArrivedRunAgain() throws SQLException {
        proxy.cut(Cut.BEFORE_REQUEST, 1);
        statement.execute(INSERT);
        proxy.cut(Cut.BEFORE_REPLY, 1);
        assertThat(Sql.rows(statement.executeQuery("SELECT count(*) FROM t"))).containsExactly("1");
        assertThat(proxy.cutsLeft()).isZero();
    }

    /** The threads' requests share a pool of sockets, so a repeat often comes by another one. */
    @Test
    void deliberateRepeatsAllRun() throws Exception {
        List<Future<Boolean>> writers = new ArrayList<>();
        for (int thread = 0; thread < 3; thread++) {
            writers.add(Sql.inBackground(() -> {
                try (Connection own = DriverManager.getConnection(
                                server.server().avaticaUrl().replace("protobuf", serialization));
                        PreparedStatement insert = own.prepareStatement(INSERT)) {
                    for (int repeat = 0; repeat < 20; repeat++) {
                        insert.execute();
                    }
                }
                return true;
            }));
        }
        for (Future<Boolean> writer : writers) {
            writer.get();
        }
        assertThat(rowCount()).isEqualTo(60);
    }

    /** A gateway may ask for each socket to be closed after its reply. */
    @Test
    void aSocketThatWasClosedOnRequestHasNotBroken() throws Exception {
        post("{'request':'openConnection','connectionId':'c'}");
        post("{'request':'createStatement','connectionId':'c'}");
        for (int repeat = 0; repeat < 2; repeat++) {
            post("{'request':'prepareAndExecute','connectionId':'c','statementId':1,'sql':'" + INSERT + "'}");
        }
        assertThat(rowCount()).isEqualTo(2);
    }

    private void post(String json) throws IOException {
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), server.server().port())) {
            String request =
                    "POST / HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\nContent-Type: application/json\r\nContent-Length: "
                            + json.length() + "\r\n\r\n" + json.replace('\'', '"');
            socket.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                    .startsWith("HTTP/1.1 200");
        }
    }

    private int rowCount() throws SQLException {
        return Integer.parseInt(Sql.value(watcher, "SELECT count(*) FROM t"));
    }
}
