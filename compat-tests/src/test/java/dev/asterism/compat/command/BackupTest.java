package dev.asterism.compat.command;

import static dev.asterism.compat.command.Exit.assertOneLine;
import static dev.asterism.compat.command.Exit.asterism;
import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.compat.jdbc.Sql;
import dev.asterism.compat.security.GuardedServer;
import dev.asterism.engine.Database;
import dev.asterism.engine.access.ScramVerifier;
import dev.asterism.server.http.DatabaseServer;
import dev.asterism.server.http.ServerOptions;
import dev.asterism.server.security.OwnerLogin;
import dev.asterism.server.security.Users;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class BackupTest {
    @TempDir
    Path folder;

    private String path(String name) {
        return folder.resolve(name).toString();
    }

    private String url(String name) {
        return "jdbc:asterism:file:" + path(name);
    }

    private void backUpSomeRows(String backup) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:asterism:mem:")) {
            run(
                    connection,
                    "CREATE TABLE t (i BIGINT PRIMARY KEY)",
                    "INSERT INTO t SELECT i * 7919 % 20011 FROM generate_series(1, 20000) AS g(i)",
                    "BACKUP TO '" + path(backup) + "'");
        }
    }

    /** Each transfer changes two accounts and adds an entry, so any mixture of two snapshots breaks a sum. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBackupUnderWritesAndCompactionRestoresToOneSnapshot(boolean remote) throws Exception {
        try (LocalServer server = LocalServer.start()) {
            server.database().restrictFiles(List.of(folder));
            String url = remote ? server.server().url() : url("live") + "?block_rows=16&extent_rows=64";
            AtomicInteger committed = new AtomicInteger();
            AtomicBoolean stop = new AtomicBoolean();
            try (Connection writer = DriverManager.getConnection(url);
                    Connection compactor = DriverManager.getConnection(url)) {
                run(
                        writer,
                        "CREATE TABLE account (id BIGINT PRIMARY KEY, balance BIGINT)",
                        "INSERT INTO account SELECT i * 37 % 200, 0 FROM generate_series(0, 199) AS g(i)",
                        "CREATE TABLE entry (n INT PRIMARY KEY, payer BIGINT REFERENCES account, payee BIGINT)");
                List<Future<Boolean>> workers = List.of(
                        repeatUntil(stop, () -> transfer(writer, committed)),
                        repeatUntil(stop, () -> run(compactor, "VACUUM")));
                try {
                    for (int round = 0; round < 4; round++) {
                        int before = committed.get() + 5;
                        Sql.await(() ->
                                committed.get() >= before || workers.get(0).isDone());
                        asterism("backup", url, path("backup" + round)).succeeded();
                        asterism("restore", path("backup" + round), path("restored" + round))
                                .succeeded();
                        assertOneSnapshot("restored" + round, before);
                    }
                } finally {
                    stop.set(true);
                    for (Future<Boolean> worker : workers) {
                        worker.get();
                    }
                }
            }
        }
    }

    private interface Step {
        void run() throws SQLException;
    }

    private static Future<Boolean> repeatUntil(AtomicBoolean stop, Step step) {
        return Sql.inBackground(() -> {
            while (!stop.get()) {
                step.run();
            }
            return true;
        });
    }

    private static void transfer(Connection connection, AtomicInteger committed) throws SQLException {
        int n = committed.get() + 1;
        int payer = n * 13 % 200;
        int payee = n * 71 % 199;
        run(
                connection,
                "BEGIN",
                "UPDATE account SET balance = balance - " + n + " WHERE id = " + payer,
                "INSERT INTO entry VALUES (%d, %d, %d)".formatted(n, payer, payee),
                "UPDATE account SET balance = balance + " + n + " WHERE id = " + payee,
                "COMMIT");
        committed.set(n);
    }

    private void assertOneSnapshot(String name, int committedBefore) throws SQLException {
        asterism("check", path(name)).succeeded();
        try (Connection restored = DriverManager.getConnection(url(name))) {
            assertThat(value(restored, "SELECT count(*) = max(n), max(n) >= " + committedBefore + " FROM entry"))
                    .isEqualTo("true|true");
            assertThat(value(restored, """
                    SELECT count(*) FROM account
                    WHERE balance = (SELECT coalesce(sum(n), 0) FROM entry WHERE payee = id) - (SELECT coalesce(sum(n), 0) FROM entry WHERE payer = id)""")).isEqualTo("200");
        }
    }

    @Test
    void aRestoreKeepsGrantsAndSaysHowToBringPasswordsBack() throws Exception {
        String password = " PASSWORD '" + ScramVerifier.of("secret", 1).text() + "'";
        try (Connection live = DriverManager.getConnection(url("live"))) {
            run(
                    live,
                    "CREATE TABLE t AS SELECT * FROM (VALUES ('nora'), ('sam')) given (who)",
                    "CREATE ROLE team",
                    "CREATE USER nora IN ROLE team" + password,
                    "CREATE USER sam IN ROLE \"read-write\"" + password,
                    "GRANT SELECT ON t TO team",
                    "ALTER TABLE t ENABLE ROW LEVEL SECURITY",
                    "CREATE POLICY own ON t USING (who = current_user)",
                    "BACKUP TO '" + path("backup") + "'");
        }
        assertThat(asterism("restore", path("backup"), path("restored")).succeeded())
                .contains("none: nora, sam", "ALTER USER name PASSWORD", "LOGINS");
        Path restored = folder.resolve("restored");
        try (Database database = Database.open(restored, Map.of());
                DatabaseServer server = serve(database, new OwnerLogin(restored).users(database.logins()))) {
            assertFails("28P01", () -> DriverManager.getConnection(server.url(), "nora", "secret"));
        }
        try (Database database = Database.open(restored, Map.of());
                DatabaseServer server = serve(database, Users.open(folder.resolve("live/LOGINS")))) {
            assertUsersHaveTheirRights(server);
        }
        try (Connection admin = DriverManager.getConnection(url("restored"))) {
            run(admin, "ALTER USER nora" + password, "ALTER USER sam" + password);
        }
        try (Database database = Database.open(restored, Map.of());
                DatabaseServer server = serve(database, new OwnerLogin(restored).users(database.logins()))) {
            assertUsersHaveTheirRights(server);
        }
    }

    private static DatabaseServer serve(Database database, Users users) throws IOException {
        return DatabaseServer.start(database, ServerOptions.loopback(0).withSecurity(users, null));
    }

    private static void assertUsersHaveTheirRights(DatabaseServer server) throws SQLException {
        try (Connection nora = DriverManager.getConnection(server.url(), "nora", "secret");
                Connection sam = DriverManager.getConnection(server.url(), "sam", "secret")) {
            assertThat(rows(nora, "TABLE t")).containsExactly("nora");
            assertFails("42501", () -> run(nora, "UPDATE t SET who = who"));
            assertThat(rows(sam, "UPDATE t SET who = who RETURNING who")).containsExactly("sam");
        }
    }

    @Test
    void aBackupIsADatabaseOfWhatIsCommittedAndPermanent() throws SQLException {
        try (Connection connection = DriverManager.getConnection(url("live"))) {
            run(
                    connection,
                    "CREATE TABLE t (id SERIAL, s VARCHAR)",
                    "INSERT INTO t (s) VALUES ('a'), ('b')",
                    "CHECKPOINT",
                    "DELETE FROM t WHERE s = 'a'",
                    "CREATE VIEW v AS SELECT * FROM t",
                    "CREATE TEMPORARY TABLE mine AS SELECT 1 AS a",
                    "BEGIN",
                    "DELETE FROM t");
            assertThat(value(connection, "BACKUP TO '" + path("it''s") + "'")).startsWith("1|1|");
        }
        try (Connection backup = DriverManager.getConnection(url("it's"))) {
            run(backup, "INSERT INTO t (s) VALUES ('c')");
        }
        asterism("restore", path("it's"), path("restored")).succeeded();
        try (Connection restored = DriverManager.getConnection(url("restored"))) {
            assertThat(rows(restored, "SELECT * FROM v ORDER BY id")).containsExactly("2|b", "3|c");
        }
    }

    @Test
    void damageToAnyFileIsNamedAndLeavesNothing() throws SQLException, IOException {
        backUpSomeRows("backup");
        List<Path> files;
        try (Stream<Path> all = Files.list(folder.resolve("backup"))) {
            files = all.filter(file -> file.toFile().length() > 0).toList();
        }
        assertThat(files).hasSizeGreaterThanOrEqualTo(3);
        for (Path file : files) {
            byte[] sound = Files.readAllBytes(file);
            byte[] flipped = sound.clone();
            flipped[sound.length / 2] ^= 1;
            String named = Path.of("backup").resolve(file.getFileName()) + " is damaged";
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(sound, sound.length - 1))) {
                Files.write(file, damaged);
                assertOneLine(1, named, asterism("restore", path("backup"), path("restored")));
            }
            Files.delete(file);
            assertOneLine(1, named, asterism("restore", path("backup"), path("restored")));
            assertThat(folder.resolve("restored")).doesNotExist();
            Files.write(file, sound);
        }
        assertThat(asterism("restore", path("backup"), path("restored")).succeeded())
                .contains("rows: 20,000");
    }

    @Test
    void anInterruptedRestoreLeavesNothing() throws SQLException {
        backUpSomeRows("backup");
        assertFails(
                "57014",
                () -> Database.restore(
                        folder.resolve("backup"),
                        folder.resolve("restored"),
                        share -> Thread.currentThread().interrupt()));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(folder.resolve("restored")).doesNotExist();
    }

    @Test
    void nothingIsOverwrittenAndNoDatabaseIsMadeUp() throws SQLException, IOException {
        backUpSomeRows("backup");
        Path notes =
                Files.writeString(Files.createDirectory(folder.resolve("taken")).resolve("notes"), "mine");
        assertOneLine(1, "not empty", asterism("restore", path("backup"), path("taken")));
        assertOneLine(1, "not empty", asterism("backup", url("backup"), path("backup")));
        assertOneLine(1, "is a file", asterism("backup", url("backup"), notes.toString()));
        assertOneLine(1, "no database", asterism("restore", path("taken"), path("new")));
        assertOneLine(1, "no folder", asterism("backup", url("mistyped"), path("new")));
        assertThat(folder.resolve("taken").toFile().list()).containsExactly("notes");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("backup", "taken");
    }

    @Test
    void onlyAnAdminBacksUpAServer() throws SQLException, IOException {
        try (GuardedServer server = new GuardedServer(folder)) {
            server.database().restrictFiles(List.of(folder));
            Function<String, Exit> backUpAs = user -> asterism(
                    new TypedScreen(80, GuardedServer.passwordOf(user) + "\n"),
                    "backup",
                    server.server().url(),
                    user,
                    "--user",
                    user);
            assertThat(backUpAs.apply("will").err()).contains("42501");
            assertThat(folder.resolve("will")).doesNotExist();
            assertThat(backUpAs.apply("ada").succeeded()).startsWith("Backed up to ada");
            assertOneLine(
                    2, "ASTERISM_PASSWORD", asterism("backup", server.server().url(), "new", "--user", "ada"));
        }
    }

    @Test
    void aServerBacksUpOnlyInsideItsFolders() throws SQLException, IOException {
        Path allowed = Files.createDirectory(folder.resolve("allowed"));
        Path outside = Files.createDirectory(folder.resolve("outside"));
        Files.createSymbolicLink(allowed.resolve("link"), outside);
        Files.createSymbolicLink(allowed.resolve("dangling"), outside.resolve("new"));
        try (LocalServer server = LocalServer.start()) {
            server.database().restrictFiles(List.of(allowed));
            for (String name : List.of(
                    "../new", "link", "link/new", "dangling", "..", "/", path("outside"), path("outside/a/b"))) {
                assertOneLine(1, "42501", asterism("backup", server.server().url(), name));
            }
            asterism("backup", server.server().url(), "monday").succeeded();
        }
        assertThat(outside).isEmptyDirectory();
        asterism("check", allowed.resolve("monday").toString()).succeeded();
    }
}
