package dev.asterism.compat.server;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.compat.jdbc.Sql;
import dev.asterism.server.http.ServerOptions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.avatica.proto.Common;
import org.apache.calcite.avatica.proto.Requests;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What the server does with requests that no driver would send. */
@Timeout(120)
class HttpTest {
    private static final int MAX_BYTES = 10_000;
    private static final byte[] NONE = {};
    private static final AtomicBoolean INITIALIZED = new AtomicBoolean();

    /** Tells if the server initializes a class because a request names it. */
    static final class Named {
        static {
            INITIALIZED.set(true);
        }

        private Named() {}
    }

    private LocalServer server;
    private int port;

    @BeforeEach
    void start() throws SQLException, IOException {
        server = LocalServer.start(
                new ServerOptions("127.0.0.1", 0, Set.of("Warehouse.test"), Duration.ofMinutes(5), MAX_BYTES));
        port = server.server().port();
    }

    @AfterEach
    void stop() throws SQLException {
        server.close();
    }

    @Test
    void isUnhealthyWhileTheDatabaseTakesNoWrites() throws IOException, SQLException {
        assertThat(health("Host: localhost")).isEqualTo(200);
        server.database().close();
        assertThat(health("Host: localhost")).isEqualTo(503);
    }

    private int health(String headers) throws IOException {
        return RawHttp.send(port, "GET /health HTTP/1.1\n" + headers, NONE).status();
    }

    @Test
    void onlyKnownHostNamesAreServed() throws IOException {
        for (String host : List.of("127.0.0.1:" + port, "LOCALHOST", "[::1]:1", "warehouse.test")) {
            assertThat(health("Host: " + host)).as(host).isEqualTo(200);
        }
        for (String host : List.of("other.test", "localhost.other.test", "127.0.0.1.other.test")) {
            assertThat(health("Host: " + host)).as(host).isEqualTo(403);
        }
    }

    @Test
    void webPagesAreRefused() throws IOException {
        for (String origin :
                List.of("null", "http://other.test", "http://localhost:1", "http://localhost.other.test")) {
            assertThat(health("Host: localhost\nOrigin: " + origin)).as(origin).isEqualTo(403);
        }
        assertThat(health("Host: localhost\nOrigin: http://localhost")).isEqualTo(200);
        for (String path : List.of("/", "/asterism/v1/open", "/console/api")) {
            for (String type : List.of(
                    "text/plain",
                    "text/plain;application/json",
                    "application/x-www-form-urlencoded",
                    "multipart/form-data")) {
                assertThat(RawHttp.post(port, path, type, NONE).status()).isEqualTo(415);
            }
            assertThat(RawHttp.send(port, "PUT " + path + " HTTP/1.1\nHost: localhost", NONE)
                            .status())
                    .isEqualTo(405);
        }
    }

    @Test
    void longRequestsAreRefused() throws IOException, SQLException {
        String head = "POST / HTTP/1.1\nHost: localhost\nContent-Type: application/json\n";
        assertThat(RawHttp.send(port, head + "Content-Length: 99999999999", NONE)
                        .status())
                .isEqualTo(413);
        String chunked = Integer.toHexString(MAX_BYTES + 1) + "\r\n" + " ".repeat(MAX_BYTES + 1) + "\r\n0\r\n\r\n";
        assertThat(RawHttp.send(port, head + "Transfer-Encoding: chunked", chunked.getBytes(StandardCharsets.UTF_8))
                        .status())
                .isEqualTo(413);
        try (Connection connection = server.connect()) {
            run(connection, "SELECT '" + "x".repeat(MAX_BYTES - 200) + "'");
            assertFails("54000", () -> run(connection, "SELECT '" + "x".repeat(MAX_BYTES) + "'"));
            assertThat(value(connection, "SELECT 1")).isEqualTo("1");
        }
    }

    @Test
    void avaticasDriverGivesUpOnALongRequest() throws SQLException {
        try (Connection connection = DriverManager.getConnection(server.server().avaticaUrl())) {
            for (int length : new int[] {MAX_BYTES, 500 * MAX_BYTES}) {
                assertThatThrownBy(() -> run(connection, "SELECT '" + "x".repeat(length) + "'"))
                        .isInstanceOf(SQLException.class);
            }
            assertThat(value(connection, "SELECT 1")).isEqualTo("1");
        }
    }

    @Test
    void unreadResultsHoldNoThreads() throws SQLException {
        List<Connection> connections = new ArrayList<>();
        int threads = Thread.activeCount();
        for (int count = 0; count < 50; count++) {
            Connection connection = server.connect();
            connections.add(connection);
            assertThat(connection
                            .createStatement()
                            .executeQuery(Sql.series(1_000_000_000))
                            .next())
                    .isTrue();
        }
        // The shared workers may start meanwhile, one for each core.
        assertThat(Thread.activeCount() - threads)
                .isLessThan(20 + Runtime.getRuntime().availableProcessors());
        for (Connection connection : connections) {
            connection.close();
        }
    }

    @Test
    void nonsenseGetsOneLine() throws IOException {
        for (String request : List.of(
                "",
                "{",
                "[]",
                "{'request': 'fetch', 'offset': []}",
                "{'request': 'execute'}",
                "{'request': 'openConnection'}")) {
            RawHttp answer = RawHttp.json(port, request);
            assertThat(answer.status()).isEqualTo(500);
            assertThat(answer.body()).as(request).contains("08P01").doesNotContain("Exception");
        }
        assertThat(RawHttp.post(port, "/asterism/v1/call", "application/x-protobuf", new byte[] {-1, -1})
                        .body())
                .contains("08P01");
        assertThat(RawHttp.post(port, "/asterism/v2/open", "application/x-protobuf", NONE)
                        .body())
                .contains("protocol v1");
    }

    @Test
    void aRequestCannotMakeTheServerInitializeAClass() throws IOException {
        String name = HttpTest.class.getName() + "$Named";
        assertThat(RawHttp.json(
                                port,
                                "{'request': 'execute', 'statementHandle': {'connectionId': 'c', 'id': 1, 'signature': {'cursorFactory': {'style': 'LIST', 'clazz': '"
                                        + name + "'}}}}")
                        .body())
                .contains("08003");
        Requests.ExecuteRequest.Builder execute = Requests.ExecuteRequest.newBuilder();
        execute.getStatementHandleBuilder()
                .setConnectionId("c")
                .getSignatureBuilder()
                .getCursorFactoryBuilder()
                .setClassName(name);
        byte[] message = Common.WireMessage.newBuilder()
                .setName(Requests.ExecuteRequest.class.getName())
                .setWrappedMessage(execute.build().toByteString())
                .build()
                .toByteArray();
        assertThat(RawHttp.post(port, "/", "application/octet-stream", message).body())
                .contains("08003");
        assertThat(INITIALIZED).isFalse();
    }

    @Test
    void whatAnAvaticaClientHasLostIsAnErrorThatItCannotPassOver() throws IOException {
        assertThat(RawHttp.json(port, "{'request': 'createStatement', 'connectionId': 'c'}")
                        .body())
                .contains("08003", "\"errorCode\":-1");
        RawHttp.json(port, "{'request': 'openConnection', 'connectionId': 'c'}");
        for (String request : List.of("'fetch'", "'syncResults'", "'executeBatch', 'parameterValues': []")) {
            assertThat(RawHttp.json(port, "{'request': " + request + ", 'connectionId': 'c', 'statementId': 7}")
                            .body())
                    .containsPattern("55000|24000");
        }
    }

    @Test
    void aRepeatedAvaticaFetchSkipsNoRows() throws IOException {
        String statement = "'connectionId': 'c', 'statementId': 1";
        RawHttp.json(port, "{'request': 'openConnection', 'connectionId': 'c'}");
        RawHttp.json(port, "{'request': 'createStatement', 'connectionId': 'c'}");
        RawHttp.json(
                port,
                "{'request': 'prepareAndExecute', " + statement + ", 'maxRowsInFirstFrame': 2, 'sql': '" + Sql.series(9)
                        + " ORDER BY i'}");
        String fetch = "{'request': 'fetch', " + statement + ", 'fetchMaxRowCount': 2, 'offset': ";
        assertThat(RawHttp.json(port, fetch + "2}").body()).contains("[[3],[4]]");
        assertThat(RawHttp.json(port, fetch + "2}").body()).contains("[[3],[4]]");
        assertThat(RawHttp.json(port, fetch + "6}").body()).contains("24000");
    }
}
