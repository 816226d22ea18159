package dev.asterism.compat.attach;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.engine.Database;
import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.store.Store;
import dev.asterism.storage.store.StoreOptions;
import dev.asterism.storage.transaction.Transaction;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the password of an attached database is kept, and where it never is. */
@Timeout(120)
final class PasswordFilesTest {
    private static final String SECRET = "hunter2";
    private static final AttachmentDefinition OLD =
            new AttachmentDefinition("crm", "", "reader", null, null, null, 10, null);

    private final String url = "jdbc:h2:mem:" + UUID.randomUUID();
    private final String attach = "ATTACH '" + url + "' AS crm (USER 'reader', PASSWORD '" + SECRET + "')";
    private Connection there;

    @TempDir
    private Path folder;

    @BeforeEach
    void startTheOtherDatabase() throws SQLException {
        there = DriverManager.getConnection(url, "reader", SECRET);
        run(there, "CREATE TABLE t (a INTEGER) AS VALUES 7");
    }

    @AfterEach
    void stopIt() throws SQLException {
        there.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onlyItsOwnFileHasItAndARestoredDatabaseAsksForIt(boolean inUrl) throws Exception {
        String statement = inUrl ? "ATTACH '" + url + ";USER=reader;PASSWORD=" + SECRET + "' AS crm" : attach;
        try (Connection live = open("live")) {
            run(live, statement, "CREATE VIEW v AS SELECT * FROM crm.t");
            assertOnlyOwnFileHasIt("live");
            run(live, "CREATE SNAPSHOT s", "BACKUP TO '" + folder.resolve("backup") + "'");
        }
        assertOnlyOwnFileHasIt("live");
        assertThat(filesWithSecret("backup")).isEmpty();
        Database.restore(folder.resolve("backup"), folder.resolve("restored"), done -> {});
        try (Connection restored = open("restored")) {
            assertFails("08001", () -> rows(restored, "SELECT * FROM v"))
                    .hasMessageContaining("ATTACH 'jdbc:...' AS \"crm\" (USER '...', PASSWORD '...')");
            assertThat(rows(restored, "SELECT table_name FROM information_schema.tables"))
                    .contains("v");
            assertFails("08001", () -> run(restored, statement.replace(SECRET, "wrong")));
            run(restored, "BEGIN", statement, "ROLLBACK");
            assertFails("08001", () -> rows(restored, "SELECT * FROM v"));
            run(restored, inUrl ? statement : statement.replace("ATTACH", "ATTACH IF NOT EXISTS"));
            assertFails("42P06", () -> run(restored, statement));
        }
        for (String name : List.of("live", "restored")) {
            try (Connection again = open(name)) {
                assertThat(value(again, "SELECT * FROM v")).isEqualTo("7");
            }
            assertOnlyOwnFileHasIt(name);
        }
    }

    @Test
    void theFileFollowsTheTransaction() throws Exception {
        try (Connection live = open("live");
                Connection older = open("live")) {
            run(live, "BEGIN", attach, "SELECT * FROM crm.t", "ROLLBACK");
            run(live, "BEGIN", "SAVEPOINT s", attach, "ROLLBACK TO s", "COMMIT");
            assertThat(filesWithSecret("live")).isEmpty();
            run(live, attach, "BEGIN", "DETACH crm", "ROLLBACK");
            assertOnlyOwnFileHasIt("live");
            run(older, "BEGIN", "SELECT * FROM crm.t");
            run(live, "DETACH crm");
            assertThat(filesWithSecret("live")).isEmpty();
            assertThat(value(older, "SELECT * FROM crm.t")).isEqualTo("7");
            run(live, "BEGIN", attach);
            copyAsACrashWouldLeave("live", "crashed");
        }
        assertThat(filesWithSecret("live")).isEmpty();
        open("crashed").close();
        assertThat(filesWithSecret("crashed")).isEmpty();
    }

    @Test
    void theBackupOfADatabaseInMemoryHasNone() throws Exception {
        try (Connection memory = DriverManager.getConnection("jdbc:asterism:mem:")) {
            run(memory, attach, "BACKUP TO '" + folder.resolve("backup") + "'");
        }
        assertThat(filesWithSecret("backup")).isEmpty();
    }

    @Test
    void noStatementReadsOrReplacesTheFile() throws Exception {
        try (Connection live = open("live")) {
            run(live, attach, "CREATE SNAPSHOT s");
            for (Path file : List.of(filesWithSecret("live").get(0), folder.resolve("live/SNAPSHOT-s"))) {
                assertFails("42501", () -> rows(live, "SELECT * FROM read_csv('" + file + "')"));
                assertFails("42501", () -> run(live, "COPY (SELECT 1) TO '" + file + "' (FORMAT csv)"));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:postgresql://db/crm?user=u&password=hunter2",
                "jdbc:postgresql://db/crm?sslpassword=hunter2",
                "jdbc:postgresql://db/crm?pass%77ord=hunter2",
                "jdbc:sqlserver://db;user=u;Password = {a;hunter2}",
                "jdbc:databricks://db;PWD=hunter2",
                "jdbc:db2://db:50000/crm:user=u;password=hunter2;",
                "jdbc:teradata://db/USER=u,PASSWORD=hunter2",
                "jdbc:mysql://u:a@hunter2@db/crm",
                "jdbc:mysql://(host=db,password1=hunter2)/crm",
                "jdbc:oracle:thin:u/hunter2@//db:1521/crm",
                "jdbc:oracle:thin:u/\"hunter2:\"@db:1521:crm",
                "jdbc:trino://db/crm?accessToken=hunter2",
                "jdbc:other://db?api_key=hunter2"
            })
    void openingMovesAUrlOfAnySpelling(String oldUrl) throws Exception {
        try (Store store = oldStore("live")) {
            attachAsBefore(store, OLD.withLogin(oldUrl, null, null));
        }
        open("live").close();
        assertOnlyOwnFileHasIt("live");
    }

    @Test
    void aUrlWithoutAPasswordNeedsNothingAfterARestore() throws Exception {
        run(there, "CREATE USER other PASSWORD '" + System.getenv("PATH").replace("'", "''") + "' ADMIN");
        try (Connection live = open("live")) {
            run(live, "ATTACH '" + url + ";IFEXISTS=TRUE' AS crm (USER other, PASSWORD_ENV 'PATH')");
            run(live, "BACKUP TO '" + folder.resolve("backup") + "'");
        }
        try (Connection backup = open("backup")) {
            assertThat(value(backup, "SELECT * FROM crm.t")).isEqualTo("7");
        }
    }

    @Test
    void openingAndRestoringMoveWhatAnEarlierReleaseStored() throws Exception {
        try (Store store = oldStore("live")) {
            attachAsBefore(store, OLD.withLogin(url, SECRET, null));
            copyAsACrashWouldLeave("live", "inLog");
            store.createSnapshot("s", () -> {});
            store.backUp(folder.resolve("backup"), catalog -> catalog, (done, all) -> {});
        }
        byte[] oldSnapshot = Files.readAllBytes(folder.resolve("live/SNAPSHOT-s"));
        Database.restore(folder.resolve("backup"), folder.resolve("restored"), done -> {});
        assertOnlyOwnFileHasIt("restored");
        for (String name : List.of("live", "inLog", "restored")) {
            assertOpensClean(name);
        }
        // A crash came after the manifest was replaced, and before the snapshot was.
        Files.write(folder.resolve("live/SNAPSHOT-s"), oldSnapshot);
        assertOpensClean("live");
    }

    @Test
    void openingErasesOneThatWasDetachedSinceTheLastCheckpoint() throws Exception {
        try (Store store = oldStore("live")) {
            attachAsBefore(store, OLD.withLogin(url, SECRET, null));
            change(store, catalog -> catalog.withAttachments(List.of()).withoutSchema("crm"));
            copyAsACrashWouldLeave("live", "crashed");
        }
        assertThat(filesWithSecret("crashed")).isNotEmpty();
        try (Connection crashed = open("crashed")) {
            assertThat(filesWithSecret("crashed")).isEmpty();
            assertFails("42P01", () -> rows(crashed, "SELECT * FROM crm.t"));
        }
    }

    private void assertOpensClean(String name) throws Exception {
        try (Connection connection = open(name)) {
            assertOnlyOwnFileHasIt(name);
            assertThat(value(connection, "SELECT * FROM crm.t")).isEqualTo("7");
        }
        assertThat(Database.check(folder.resolve(name)).problems()).isEmpty();
    }

    private Connection open(String name) throws SQLException {
        return DriverManager.getConnection("jdbc:asterism:file:" + folder.resolve(name));
    }

    private Store oldStore(String name) {
        return Store.open(folder.resolve(name), StoreOptions.defaults().withBackground(false));
    }

    private static void attachAsBefore(Store store, AttachmentDefinition attachment) {
        change(store, catalog -> catalog.withSchema("crm").withAttachments(List.of(attachment)));
    }

    private static void change(Store store, UnaryOperator<Catalog> change) {
        try (Transaction transaction = store.begin()) {
            transaction.changeCatalog(change);
            transaction.commit();
        }
    }

    private void copyAsACrashWouldLeave(String from, String to) throws IOException {
        Path copy = Files.createDirectory(folder.resolve(to));
        for (Path file : files(from)) {
            Files.copy(file, copy.resolve(file.getFileName()));
        }
    }

    private void assertOnlyOwnFileHasIt(String name) throws IOException {
        List<Path> files = filesWithSecret(name);
        assertThat(files).hasSize(1);
        assertThat(String.valueOf(files.get(0).getFileName())).startsWith("PASSWORD-");
        assertThat(Files.getPosixFilePermissions(files.get(0))).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    private List<Path> filesWithSecret(String name) throws IOException {
        List<Path> found = new ArrayList<>();
        for (Path file : files(name)) {
            if (Files.readString(file, StandardCharsets.ISO_8859_1).contains(SECRET)) {
                found.add(file);
            }
        }
        return found;
    }

    private List<Path> files(String name) throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve(name))) {
            return files.filter(file -> !file.endsWith("LOCK")).toList();
        }
    }
}
