package dev.asterism.compat.postgres;

import static dev.asterism.compat.postgres.WireClient.VERSION;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.compat.jdbc.Sql;
import dev.asterism.engine.activity.EndedQuery;
import dev.asterism.engine.activity.LoadLimits;
import dev.asterism.engine.activity.RunningQuery;
import dev.asterism.server.http.ServerOptions;
import dev.asterism.server.http.Supervision;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** How a connection of PostgreSQL's protocol begins and ends, and the server's limits on it. */
@Timeout(60)
class ConnectionsTest {
    private static final int CANCEL = 80877102;
    private static final int TLS = 80877103;
    private static final int KERBEROS = 80877104;
    private static final int LIMIT = 1 << 20;

    private LocalServer local;
    private int port;

    private void start(ServerOptions options) throws Exception {
        local = LocalServer.start(options);
        port = local.server().port();
    }

    private void start() throws Exception {
        start(new ServerOptions("127.0.0.1", 0, Set.of(), Duration.ofMinutes(1), LIMIT));
    }

    @AfterEach
    void stop() throws SQLException {
        local.close();
    }

    private List<String> startup(Object... fields) throws IOException {
        try (WireClient client = new WireClient(port)) {
            return client.untyped(fields).replies();
        }
    }

    private long running() {
        return local.database().activity().runningQueries().count();
    }

    @Test
    void theFirstMessagesAreNegotiated() throws Exception {
        start();
        try (WireClient client = new WireClient(port)) {
            assertThat(client.untyped(KERBEROS).readByte()).isEqualTo('N');
            assertThat(client.untyped(TLS).readByte()).isEqualTo('N');
            client.untyped(
                    VERSION + 2,
                    "user",
                    "u",
                    "_pq_.new",
                    "1",
                    "options",
                    "-c application_name=a\\ b --statement-timeout=7s",
                    "TimeZone",
                    "GMT-3",
                    "");
            assertThat(client.replies()).containsExactly("v", "R", "Z I");
            assertThat(client.settings()).containsEntry("application_name", "a b");
            assertThat(client.settings().get("server_version")).startsWith("15.");
            assertThat(client.query("SELECT current_setting('statement_timeout'), TIMESTAMPTZ '2024-01-01 00:00+00'"))
                    .contains("D 7s|2024-01-01 03:00:00+03");
        }
        assertThat(startup(2 << 16, "")).containsExactly("E 0A000 FATAL", "closed");
        assertThat(startup(VERSION, "")).containsExactly("E 28000 FATAL", "closed");
        assertThat(startup(VERSION, "user", "u", "database", "sales", ""))
                .containsExactly("R", "E 3D000 FATAL", "closed");
        assertThat(startup(VERSION, "user", "u", "nothing", "1", "")).containsExactly("R", "E 42704 FATAL", "closed");
        assertThat(startup(VERSION, "user", "u", "replication", "database", ""))
                .containsExactly("E 0A000 FATAL", "closed");
    }

    @Test
    void aMessagePastTheLimitIsRefusedBeforeItsBodyIsSent() throws Exception {
        start();
        try (WireClient client = WireClient.open(port)) {
            assertThat(client.raw('Q', Integer.MAX_VALUE).replies()).containsExactly("E 54000", "Z I");
        }
        try (WireClient client = WireClient.open(port)) {
            assertThat(client.query("SELECT 1" + " ".repeat(LIMIT - 9))).contains("D 1");
            assertThat(client.query("SELECT 1" + " ".repeat(LIMIT - 8))).containsExactly("E 54000", "Z I");
            assertThat(client.query("CREATE TABLE t (n INTEGER); COPY t FROM STDIN"))
                    .endsWith("G 0 1");
            assertThat(client.send('d', (Object) WireClient.utf8("1\n".repeat(LIMIT)))
                            .send('c')
                            .replies())
                    .containsExactly("C COPY " + LIMIT, "Z I");
            client.parse("s", "SELECT $1");
            IntStream.range(0, 3).forEach(number -> client.bind("p" + number, "s", "x".repeat(LIMIT - 1000)));
            assertThat(client.sync()).containsExactly("1", "2", "2", "E 54000", "Z I");
        }
        try (WireClient client = new WireClient(port)) {
            assertThat(client.raw(LIMIT).replies()).containsExactly("E 54000 FATAL", "closed");
        }
    }

    @Test
    void aCancelNeedsTheKeyAndReachesOnlyWhatRuns() throws Exception {
        start();
        try (WireClient client = WireClient.open(port)) {
            byte[] wrong = client.cancelKey();
            wrong[7]++;
            assertThat(startup(CANCEL, client.cancelKey())).containsExactly("closed");
            client.send('Q', Sql.ENDLESS).flush();
            Sql.await(() -> running() == 1);
            startup(CANCEL, wrong);
            assertThat(running()).isOne();
            startup(CANCEL, client.cancelKey());
            assertThat(client.replies()).containsExactly("E 57014", "Z I");
            assertThat(client.query("SELECT 1")).contains("D 1");

            client.query("BEGIN; DECLARE c CURSOR FOR " + Sql.series(Long.MAX_VALUE / 2));
            client.send('Q', "MOVE ALL IN c").flush();
            Sql.await(() -> running() == 2);
            startup(CANCEL, client.cancelKey());
            assertThat(client.replies()).containsExactly("E 57014", "Z E");
        }
    }

    @Test
    void aClientThatVanishesLosesItsStatementAndItsTransaction() throws Exception {
        start();
        try (WireClient client = WireClient.open(port)) {
            client.send('Q', "CREATE TABLE t (n INTEGER); " + Sql.ENDLESS).flush();
            Sql.await(() -> local.database()
                    .activity()
                    .runningQueries()
                    .anyMatch(query -> query.text().forLog().contains("sum")));
        }
        Sql.await(() -> local.database().activity().sessions().findAny().isEmpty());
        try (WireClient client = WireClient.open(port)) {
            assertThat(client.query("SELECT * FROM t")).startsWith("E 42P01");
        }
    }

    @Test
    void aClientThatStopsReadingHoldsBackItsRowsAndNoPlaceInTheQueue() throws Exception {
        start();
        try (WireClient client = WireClient.open(port)) {
            client.send('Q', "COPY (" + Sql.series(Long.MAX_VALUE / 2) + ") TO STDOUT");
            assertThat(List.of(client.reply(), client.reply())).containsExactly("H 0 1", "d 1");
            RunningQuery query =
                    local.database().activity().runningQueries().findAny().orElseThrow();
            Sql.await(() -> {
                long before = query.rows();
                Thread.sleep(100);
                return query.rows() == before && query.state() == RunningQuery.State.SENDING;
            });
        }
    }

    @Test
    void aClientIsToldWhyItsSessionEnded() throws Exception {
        start(new ServerOptions("127.0.0.1", 0, Set.of(), Duration.ofSeconds(2), LIMIT));
        try (WireClient killed = WireClient.open(port);
                WireClient silent = WireClient.open(port)) {
            silent.query("KILL SESSION " + ByteBuffer.wrap(killed.cancelKey()).getInt());
            assertThat(killed.replies()).containsExactly("E 57P01 FATAL", "closed");
            assertThat(silent.replies()).containsExactly("E 57P05 FATAL", "closed");
        }
    }

    @Test
    void aFullServerRefusesAConnectionAndCountsFailures() throws Exception {
        Supervision usual = Supervision.defaults();
        LoadLimits limits = usual.limits();
        start(ServerOptions.loopback(0)
                .withSupervision(new Supervision(
                        new LoadLimits(1, limits.openResults(), limits.runningQueries(), limits.queuedQueries()),
                        usual.idleTransaction(),
                        usual.slowQuery())));
        List<WireClient> clients = new ArrayList<>();
        // Without logins everybody is an admin, and admins may open three more.
        while (clients.size() < 4) {
            clients.add(WireClient.open(port));
        }
        assertThat(startup(VERSION, "user", "u", "")).containsExactly("R", "E 53300 FATAL", "closed");
        clients.get(0).query("SELEC 1");
        clients.get(0).run("SELECT * FROM nowhere").sync();
        assertThat(local.database().activity().recentQueries())
                .extracting(EndedQuery::sqlState)
                .containsExactly("42601", "42P01");
        for (WireClient client : clients) {
            client.close();
        }
    }

    @Test
    void aStatementThatIsAloneIsRunAgainAfterAConflict() throws Exception {
        start();
        try (WireClient client = WireClient.open(port)) {
            client.query("CREATE TABLE t AS SELECT 0 AS n");
            Callable<Boolean> work = () -> {
                try (WireClient other = WireClient.open(port)) {
                    for (int round = 0; round < 100; round++) {
                        assertThat(other.run("UPDATE t SET n = n + 1").sync()).contains("C UPDATE 1");
                        assertThat(other.query("UPDATE t SET n = n + 1")).contains("C UPDATE 1");
                    }
                }
                return true;
            };
            Future<Boolean> other = Sql.inBackground(work);
            work.call();
            other.get();
            assertThat(client.query("SELECT n FROM t")).contains("D 400");
        }
    }
}
