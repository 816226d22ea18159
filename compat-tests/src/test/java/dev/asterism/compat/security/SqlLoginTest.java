package dev.asterism.compat.security;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.asterism.engine.Database;
import dev.asterism.engine.access.Account;
import dev.asterism.engine.access.LoginStore;
import dev.asterism.engine.access.ScramVerifier;
import dev.asterism.engine.access.UserRole;
import dev.asterism.engine.access.UsersFile;
import dev.asterism.server.http.DatabaseServer;
import dev.asterism.server.http.ServerOptions;
import dev.asterism.server.security.OwnerLogin;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Logins that SQL makes and changes, in the same file as those of {@code asterism user}. */
@Timeout(60)
class SqlLoginTest {
    private static final String SECRET = "hunter2";

    @TempDir
    Path folder;

    private GuardedServer guarded;
    private Connection admin;

    @BeforeEach
    void start() throws IOException, SQLException {
        guarded = new GuardedServer(folder);
        admin = guarded.connect("ada");
    }

    @AfterEach
    void stop() throws SQLException {
        admin.close();
        guarded.close();
    }

    private static String password(String user) {
        return " PASSWORD '"
                + ScramVerifier.of(GuardedServer.passwordOf(user), 1).text() + "'";
    }

    private List<String> lines() throws IOException {
        return UsersFile.read(guarded.usersFile()).values().stream()
                .map(account -> account.name() + ":" + account.role().label())
                .toList();
    }

    private Connection connect(String user, String password) throws SQLException {
        return GuardedServer.connect(guarded.server().url(), user, password);
    }

    @Test
    void sqlEditsTheUsersFile() throws Exception {
        run(
                admin,
                "CREATE USER bob PASSWORD '" + SECRET + "'",
                "REVOKE \"read-only\" FROM rita",
                "DROP USER will",
                "CREATE TABLE t (i INTEGER)");
        assertThat(lines()).containsExactly("ada:admin", "bob:none", "rita:none");
        assertFails("28P01", () -> guarded.connect("will"));
        try (Connection bob = connect("bob", SECRET)) {
            assertFails("42501", () -> run(bob, "TABLE t"));
            run(admin, "GRANT \"read-write\" TO bob");
            run(bob, "TABLE t", "SET ROLE \"read-only\"");
            assertFails("42501", () -> run(bob, "DELETE FROM t"));
            assertFails("42501", () -> run(bob, "SET ROLE admin"));
            assertFails("42501", () -> run(bob, "SET SESSION AUTHORIZATION ada"));
            run(bob, "RESET ROLE");
            assertFails("42501", () -> run(bob, "ALTER USER ada PASSWORD 'mine'"));
            run(admin, "ALTER USER bob RENAME TO rob");
            assertThat(rows(admin, "SELECT user_name FROM information_schema.sessions"))
                    .containsExactly("ada");
        }
        assertThat(lines()).containsExactly("ada:admin", "rita:none", "rob:read-write");
        connect("rob", SECRET).close();
    }

    @Test
    void aUserOfTheFileIsARoleAndItsViewsOutliveIt() throws Exception {
        run(admin, "CREATE TABLE t AS SELECT 1 AS i", "GRANT INSERT ON t TO rita");
        try (Connection will = guarded.connect("will");
                Connection rita = guarded.connect("rita")) {
            run(will, "CREATE VIEW v AS SELECT * FROM t");
            run(rita, "INSERT INTO t VALUES (2)", "ALTER USER rita" + password("other"));
        }
        connect("rita", GuardedServer.passwordOf("other")).close();
        guarded.remove("will");
        guarded.users().reload();
        assertThat(rows(admin, "TABLE v")).hasSize(2);
    }

    @Test
    void aLoginNamedAdminIsNoAdminByThatName() throws Exception {
        run(admin, "CREATE TABLE t (i INTEGER)", "ALTER TABLE t OWNER TO admin");
        guarded.setUsers(
                UsersFile.read(guarded.usersFile()).get("ada"), GuardedServer.account("admin", UserRole.READ_ONLY));
        guarded.users().reload();
        try (Connection named = guarded.connect("admin")) {
            run(named, "TABLE t");
            for (String sql : List.of("DROP TABLE t", "ALTER TABLE t OWNER TO ada", "CREATE ROLE x")) {
                assertFails("42501", () -> run(named, sql));
            }
            run(named, "SET ROLE admin");
            assertFails("42501", () -> run(named, "DROP TABLE t"));
        }
    }

    @Test
    void aRoleHasItsOwnLimits() throws Exception {
        run(
                admin,
                "CREATE USER bi CONNECTION LIMIT 1" + password("bi"),
                "ALTER ROLE bi SET statement_timeout = '10min'",
                "ALTER ROLE bi SET memory_limit = '16m'",
                "ALTER ROLE bi SET app.region = 'north'");
        try (Connection bi = guarded.connect("bi")) {
            assertFails("53300", () -> guarded.connect("bi"));
            assertThat(value(bi, "SELECT current_setting('memory_limit'), current_setting('app.region')"))
                    .isEqualTo("16m|north");
            assertThat(value(bi, "SHOW statement_timeout")).isEqualTo("10min");
            for (String lift : List.of(
                    "SET statement_timeout = 0",
                    "SET memory_limit = '1g'",
                    "SELECT set_config('statement_timeout', '1h', false)",
                    "ALTER ROLE bi RESET ALL",
                    "ALTER ROLE bi CONNECTION LIMIT 9")) {
                assertFails("42501", () -> run(bi, lift));
            }
        }
        for (String bar : List.of("NOLOGIN", "LOGIN VALID UNTIL '2001-01-01'")) {
            run(admin, "ALTER ROLE bi " + bar);
            assertFails("28000", () -> guarded.connect("bi"));
        }
        run(admin, "ALTER ROLE bi VALID UNTIL 'infinity'", "REVOKE CONNECT ON DATABASE asterism FROM PUBLIC");
        assertFails("42501", () -> guarded.connect("bi"));
        guarded.connect("rita").close();
    }

    @Test
    void aFileThatCannotBeChangedUndoesTheStatement() throws Exception {
        Path away = Files.move(guarded.usersFile(), folder.resolve("away"));
        assertFails("58030", () -> run(admin, "CREATE USER bob" + password("bob")));
        Files.move(away, guarded.usersFile());
        assertThat(rows(admin, "SELECT role_name FROM information_schema.roles"))
                .contains("rita")
                .doesNotContain("bob");
    }

    @Test
    void withoutAUsersFileLoginsAreInTheDatabasesFolder() throws Exception {
        Path data = folder.resolve("data");
        try (Connection embedded = DriverManager.getConnection("jdbc:asterism:file:" + data)) {
            run(embedded, "CREATE USER bob IN ROLE \"read-write\"" + password("bob"));
        }
        try (Database database = Database.open(data, Map.of());
                DatabaseServer server = DatabaseServer.start(
                        database,
                        ServerOptions.loopback(0).withSecurity(new OwnerLogin(data).users(database.logins()), null))) {
            Path settings = Files.writeString(
                    Files.createDirectories(data.resolve("etc/a=1")).resolve("conf"), "port = 0");
            database.restrictFiles(List.of(data), settings);
            try (Connection bob = GuardedServer.connect(server.url(), "bob", GuardedServer.passwordOf("bob"))) {
                assertFails("42501", () -> run(bob, "SELECT * FROM read_csv('LOGINS')"));
                assertFails("42501", () -> run(bob, "COPY (SELECT 1) TO 'LOGINS' (FORMAT csv)"));
                assertFails("42501", () -> run(bob, "COPY (SELECT 1) TO 'etc/a=1/../a=1/conf' (FORMAT csv)"));
                assertFails(
                        "42501",
                        () -> run(bob, "COPY (SELECT 1 a, 2 b) TO 'etc' (FORMAT csv, PARTITION_BY a, OVERWRITE)"));
                run(bob, "COPY (SELECT 1) TO 'etc/a=1/other' (FORMAT csv)");
                assertThat(settings).hasContent("port = 0");
            }
        }
    }

    @Test
    void editsOfTheUsersFileTakeTurns() throws Exception {
        Path file = folder.resolve("racing");
        UsersFile.write(file, List.of());
        LoginStore store = LoginStore.open(file);
        ScramVerifier hash = ScramVerifier.of("any", 1);
        FutureTask<Void> command = new FutureTask<>(() -> {
            UsersFile.edit(file, accounts -> accounts.put("late", new Account("late", UserRole.NONE, hash)));
            return null;
        });
        Thread other = new Thread(command);
        store.change(accounts -> accounts.put("early", new Account("early", UserRole.NONE, hash)), () -> {
            other.start();
            while (other.isAlive() && other.getState() != Thread.State.BLOCKED) {
                Thread.onSpinWait();
            }
        });
        command.get();
        assertThat(UsersFile.read(file)).containsOnlyKeys("early", "late");
        assertThat(folder.resolve("racing.edit-lock")).doesNotExist();
    }

    @Test
    void theAuditLogHasLoginsRefusalsAndChangesButNoValueOrPassword() throws Exception {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        PrintStream usual = System.err;
        List<String> shown = new ArrayList<>();
        System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
        try {
            run(
                    admin,
                    "CREATE USER bob PASSWORD 'hunter2'",
                    "CREATE TABLE t (i VARCHAR DEFAULT 'hunter2')",
                    "BEGIN",
                    "GRANT \"read-only\" TO bob",
                    "ROLLBACK",
                    "INSERT INTO t VALUES ('x')",
                    "SELECT pg_terminate_backend(999)",
                    "/*" + " filler".repeat(1000) + "*/ GRANT TRUNCATE ON t TO bob");
            for (String mistake : List.of(
                    "ALTER USER bob PASSWORD hunter2",
                    "ALTER USER bob PASSWORD \"hunter2\"",
                    "ALTER ROLE bob PASSWORD 'it'hunter2'",
                    "CREATE USER x IDENTIFIED BY 'hunter2'",
                    "CREATE USER x PASWORD hunter2",
                    "CREATE USER bob PASSWORD 'hunter2'",
                    "ALTER USER bob PASSWORD 'SCRAM-SHA-256$hunter2'",
                    "ALTER USER bob PASSWORD 'x' hunter2; hunter2")) {
                shown.add(catchThrowableOfType(SQLException.class, () -> run(admin, mistake))
                        .getMessage());
            }
            assertFails("28P01", () -> connect("bob", "hunter22"));
            try (Connection bob = connect("bob", SECRET)) {
                assertFails("42501", () -> run(bob, "SELECT * FROM t WHERE i = 'hunter2'"));
            }
        } finally {
            System.setErr(usual);
        }
        shown.addAll(rows(
                admin,
                "SELECT * FROM information_schema.recent_queries WHERE query LIKE '%bob%' OR query LIKE '%USER%'"));
        assertThat(shown.toString()).doesNotContain(SECRET);
        assertThat(log.toString(StandardCharsets.UTF_8))
                .contains(
                        "sql=CREATE USER bob PASSWORD ?",
                        "sql=GRANT \"read-only\" TO bob",
                        "sql=ROLLBACK",
                        "sql=SELECT pg_terminate_backend(?)",
                        "sql=GRANT TRUNCATE ON t TO bob",
                        "event=login_refused user=bob",
                        "user=bob role=bob state=42501 sql=SELECT * FROM t WHERE i = ?")
                .containsPattern("event=login session=\\d+ user=bob")
                .doesNotContain(SECRET, "INSERT");
    }

    @Test
    void theManualsExampleRuns() throws Exception {
        String manual = Files.readString(Path.of("../docs/security.md"));
        int start = manual.indexOf("```sql") + "```sql".length();
        run(
                admin,
                "CREATE TABLE shop (id INTEGER PRIMARY KEY, region VARCHAR)",
                "INSERT INTO shop VALUES (1, 'north'), (2, 'south')",
                "CREATE TABLE sale (shop_id INTEGER, amount INTEGER)",
                "INSERT INTO sale VALUES (1, 5), (2, 7)",
                "CREATE STAR SCHEMA sales ON sale (JOIN shop ON shop_id = id)");
        run(admin, manual.substring(start, manual.indexOf("```", start)).strip().split("(?m);(\\s+--.*)?$"));
        try (Connection nora = connect("nora", "a long passphrase");
                Connection dashboard = connect("dashboard", "another passphrase")) {
            assertThat(value(nora, "SELECT sum(amount) FROM sales")).isEqualTo("5");
            assertThat(value(dashboard, "SELECT sum(amount) FROM sales")).isEqualTo("12");
            assertFails("42501", () -> run(nora, "TABLE sale"));
        }
    }
}
