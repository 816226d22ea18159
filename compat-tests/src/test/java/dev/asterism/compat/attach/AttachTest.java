package dev.asterism.compat.attach;

import static dev.asterism.compat.jdbc.Sql.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.asterism.compat.jdbc.LocalServer;
import java.io.ByteArrayOutputStream;
import java.net.*;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.*;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The statements themselves: what they store, what they hide and what a server allows. */
@Timeout(120)
final class AttachTest {
    private static final String SECRET = "hunter2";

    private final String url = "jdbc:h2:mem:" + UUID.randomUUID();
    private final String attach = "ATTACH '" + url + "' AS crm (USER 'reader', PASSWORD '" + SECRET + "')";
    private Connection there;
    private Connection here;

    @BeforeEach
    void connect() throws SQLException {
        there = DriverManager.getConnection(url, "reader", SECRET);
        run(there, "CREATE TABLE t (a INTEGER) AS VALUES 7");
        here = DriverManager.getConnection("jdbc:asterism:mem:");
    }

    @AfterEach
    void disconnect() throws SQLException {
        here.close();
        there.close();
    }

    @Test
    void outlivesTheProcessWithItsViews(@TempDir Path folder) throws SQLException {
        String stored = "jdbc:asterism:file:" + folder;
        try (Connection first = DriverManager.getConnection(stored)) {
            run(first, attach, "CREATE VIEW v AS SELECT * FROM crm.t");
        }
        run(there, "ALTER TABLE t ADD b INTEGER BEFORE a");
        try (Connection second = DriverManager.getConnection(stored)) {
            assertThat(value(second, "SELECT * FROM v")).isEqualTo("7");
            run(second, "CHECKPOINT", "DETACH DATABASE crm CASCADE");
        }
        try (Connection third = DriverManager.getConnection(stored)) {
            assertFails("42P01", () -> rows(third, "SELECT * FROM crm.t"));
            run(third, "CREATE SCHEMA crm", "CREATE TABLE crm.t (a INTEGER)");
        }
    }

    @Test
    void isPartOfItsTransaction() throws SQLException {
        run(here, "BEGIN", attach);
        assertThat(value(here, "SELECT a FROM crm.t")).isEqualTo("7");
        run(here, "ROLLBACK");
        assertFails("42P01", () -> rows(here, "SELECT * FROM crm.t"));
        run(here, attach, "BEGIN", "DETACH crm", "ROLLBACK");
        assertThat(value(here, "SELECT a FROM crm.t")).isEqualTo("7");
    }

    @Test
    void conflictsWithAViewMadeMeanwhile() throws SQLException {
        String shared = "jdbc:asterism:mem:" + UUID.randomUUID();
        try (Connection first = DriverManager.getConnection(shared);
                Connection second = DriverManager.getConnection(shared)) {
            run(first, attach, "BEGIN", "DETACH crm");
            run(second, "CREATE VIEW v AS SELECT * FROM crm.t");
            assertFails("40001", () -> run(first, "COMMIT"));
            assertThat(value(first, "SELECT * FROM v")).isEqualTo("7");
        }
    }

    @Test
    void sharesItsNamesWithSchemas() throws SQLException {
        run(here, attach, attach.replace("ATTACH", "ATTACH DATABASE IF NOT EXISTS"), "DETACH IF EXISTS other");
        assertFails("42P06", () -> run(here, attach));
        assertFails("42P06", () -> run(here, "CREATE SCHEMA CRM"));
        assertFails("42P06", () -> run(here, attach.replace("crm", "public")));
        assertFails("3F000", () -> run(here, "DETACH public"));
        assertFails("3F000", () -> run(here, attach.replace("crm (", "other (SCHEMA 'nowhere', ")));
        run(here, "CREATE TABLE attach (detach INTEGER)");
    }

    @Test
    void takesThePasswordFromTheEnvironment() throws SQLException {
        run(there, "CREATE USER other PASSWORD '" + System.getenv("PATH").replace("'", "''") + "' ADMIN");
        run(here, "ATTACH '" + url + "' AS crm (USER other, PASSWORD_ENV 'PATH', POOL_SIZE 1)");
        assertThat(value(here, "SELECT count(*) FROM crm.t x JOIN crm.t y ON x.a = y.a"))
                .isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ATTACH 'URL' AS crm (USER 'nobody', PASSWORD 'hunter2')",
                "ATTACH 'URL;USER=reader;PASSWORD=hunter2;NO_SUCH' AS crm",
                "ATTACH 'URL;USER=reader;PASSWORD=hunter2;INIT=SELECT hunter2' AS crm",
                "ATTACH 'jdbc:nothing://u:hunter2@place/db' AS crm",
                "ATTACH 'postgresql://u:hunter2@place/db' AS crm",
                "ATTACH 'URL' AS crm (PASSWORD_ENV 'hunter2')",
                "ATTACH 'URL' AS crm (PASSWORD 'it'hunter2')",
                "ATTACH 'URL' AS crm PASSWORD 'hunter2'",
                "ATTACH 'URL' AS crm (USER 'reader' 1 'hunter2')",
                "ATTACH 'URL' AS crm (hunter2)",
                "ATTACH 'URL' AS crm (POOL_SIZE 'hunter2')",
                "ATTACH crm 'URL;PASSWORD=hunter2'"
            })
    void noFailureShowsThePassword(String statement) throws SQLException {
        SQLException failure = catchThrowableOfType(SQLException.class, () -> run(here, statement.replace("URL", url)));
        assertThat(failure.getSQLState()).isIn("08001", "22023", "42601");
        assertThat(org.assertj.core.util.Throwables.getStackTrace(failure)).doesNotContain(SECRET);
    }

    @ParameterizedTest
    @CsvSource({
        "//reader:hunter2@PLACE/crm, 22023",
        "//reader:hunter2@127.0.0.1/crm, 22023",
        "//PLACE;password=hunter2, 22023",
        "//PLACE?sslpassword=hunter2, 22023",
        "//PLACE/a/b?PASSWORD=hunter2, 22023",
        "//PLACE/crm?password=hunter2&sslpassword=hunter2&user=reader, 08001",
        "'//PLACE,PLACE/?PASSWORD=hunter2', 08001"
    })
    void postgresqlsDriverLogsNoPassword(String rest, String state) throws Exception {
        ByteArrayOutputStream logged = new ByteArrayOutputStream();
        Handler handler = new StreamHandler(logged, new SimpleFormatter());
        handler.setLevel(Level.ALL);
        Logger logger = Logger.getLogger("org.postgresql");
        Level usual = logger.getLevel();
        logger.setLevel(Level.ALL);
        logger.addHandler(handler);
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            String address = rest.replace("PLACE", "127.0.0.1:" + silent.getLocalPort());
            String options = state.equals("08001") ? "&loginTimeout=0.1" : "";
            assertFails(state, () -> run(here, "ATTACH 'jdbc:postgresql:" + address + options + "' AS crm"))
                    .hasMessageNotContaining(SECRET);
        } finally {
            logger.removeHandler(handler);
            logger.setLevel(usual);
            handler.close();
        }
        assertThat(logged.toString(StandardCharsets.UTF_8)).doesNotContain(SECRET);
    }

    @Test
    void aLookupThatNeedsNoMoreMatchesGivesItsConnectionBack() throws SQLException {
        run(there, "CREATE TABLE many (a INTEGER) AS SELECT 7 FROM SYSTEM_RANGE(1, 1000)");
        run(
                here,
                attach.replace("(", "(POOL_SIZE 1, "),
                "SET batch_rows = 64",
                "CREATE TABLE few AS SELECT 7 AS a, 7 AS b");
        String query =
                "SELECT /*+ LOOKUP_JOIN */ count(*) FROM few WHERE EXISTS (SELECT 1 FROM crm.many m WHERE m.a = few.a)"
                        + " AND NOT EXISTS (SELECT 1 FROM crm.many m WHERE m.a = few.b)";
        assertThat(rows(here, "EXPLAIN " + query))
                .filteredOn(line -> line.contains("LookupJoinExec"))
                .hasSize(2);
        assertThat(value(here, query)).isEqualTo("0");
    }

    @Test
    void aLookupThatSwitchesToHashingNeedsOneConnection() throws SQLException {
        run(there, "CREATE TABLE big (id INTEGER PRIMARY KEY, r INTEGER) AS SELECT x, 7 FROM SYSTEM_RANGE(1, 30000)");
        run(here, attach.replace("(", "(POOL_SIZE 1, "));
        String query = "SELECT count(*), sum(y.id) FROM crm.big x JOIN crm.big y ON y.id = x.id + 1"
                + " WHERE x.r = 7 AND x.r + 1 = 8 AND x.r * 2 = 14 AND x.r - 1 = 6";
        assertThat(rows(here, "EXPLAIN ANALYZE " + query).toString()).contains("switched to a hash join");
        assertThat(value(here, query)).isEqualTo("29999|450014999");
    }

    @Test
    void aDecimalWithMoreScaleThanDigitsArrivesExactly() throws SQLException {
        run(there, "CREATE TABLE tiny (n NUMERIC(2, 14) PRIMARY KEY) AS VALUES 0.00000000000012");
        run(here, attach);
        assertThat(value(here, "SELECT CAST(n AS VARCHAR) FROM crm.tiny WHERE n IN (0.5, 0.00000000000012)"))
                .isEqualTo("0.00000000000012");
    }

    @Test
    void noPlanOrListingShowsThePassword() throws SQLException {
        run(here, "ATTACH '" + url + ";USER=reader;PASSWORD=" + SECRET + "' AS crm", attach.replace("crm", "again"));
        List<String> shown = new ArrayList<>(rows(here, "EXPLAIN ANALYZE SELECT * FROM crm.t, again.t"));
        for (String view : rows(here, "SELECT table_schema || '.' || table_name FROM information_schema.tables")) {
            shown.addAll(rows(here, "SELECT * FROM " + view));
        }
        assertThat(shown.toString()).contains("crm.t").doesNotContain(SECRET);
    }

    @Test
    void aSourceThatNeverAnswersIsLeftAtTheTimeout() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
                Statement statement = here.createStatement()) {
            statement.setQueryTimeout(1);
            assertFails(
                            "57014",
                            () -> statement.execute(
                                    "ATTACH 'jdbc:h2:tcp://127.0.0.1:" + silent.getLocalPort() + "/mem:x' AS crm"))
                    .hasMessageContaining("waiting for attached database \"crm\"");
        }
    }

    @Test
    void aServerAllowsOnlyItsPrefixes() throws Exception {
        try (LocalServer server = LocalServer.start();
                Connection client = server.connect()) {
            assertFails("42501", () -> run(client, attach)).hasMessageContaining("--attach");
            server.database().allowAttaching(List.of("jdbc:h2:mem:"));
            assertFails("42501", () -> run(client, attach.replace(url, url + ";INIT=DROP TABLE t")));
            assertFails("08001", () -> run(client, attach.replace(SECRET, "wrong")));
            run(client, attach);
            assertThat(value(client, "SELECT a FROM crm.t")).isEqualTo("7");
            server.database().allowAttaching(List.of());
            assertFails("42501", () -> rows(client, "SELECT a FROM crm.t"));
            run(client, "DETACH crm");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdbc:duckdb:", "jdbc:asterism:file:"})
    void readsADatabaseOfUnknownKind(String start, @TempDir Path folder) throws SQLException {
        String other = start + folder.resolve("other");
        try (Connection unknown = DriverManager.getConnection(other)) {
            run(
                    unknown,
                    "CREATE TABLE t (id INTEGER PRIMARY KEY, name VARCHAR, price DECIMAL(9, 2), day DATE)",
                    "INSERT INTO t SELECT i, 'n' || i, i * 0.25, DATE '2024-02-29' FROM generate_series(1, 2000) AS g(i)");
            run(here, "ATTACH '" + other + "' AS crm");
            assertThat(
                            value(
                                    here,
                                    "SELECT * FROM crm.t WHERE name IN ('n5', 'n6') AND price < 1.3 AND day > DATE '2000-01-01'"))
                    .isEqualTo("5|n5|1.25|2024-02-29");
            String lookups = "SELECT /*+ LOOKUP_JOIN */ count(*) FROM (" + series(700)
                    + ") JOIN crm.t ON id = i AND name = 'n' || i";
            assertThat(rows(here, "EXPLAIN " + lookups).toString()).contains("LookupJoinExec");
            assertThat(value(here, lookups)).isEqualTo("700");
            run(here, "DETACH crm");
        }
    }
}
