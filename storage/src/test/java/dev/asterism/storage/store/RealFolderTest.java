package dev.asterism.storage.store;

import static dev.asterism.storage.store.Tables.MANUAL;
import static dev.asterism.storage.store.Tables.TINY;
import static dev.asterism.storage.store.Tables.assertFails;
import static dev.asterism.storage.store.Tables.commit;
import static dev.asterism.storage.store.Tables.createPairs;
import static dev.asterism.storage.store.Tables.createTable;
import static dev.asterism.storage.store.Tables.insert;
import static dev.asterism.storage.store.Tables.pairs;
import static dev.asterism.storage.store.Tables.range;
import static dev.asterism.storage.store.Tables.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What only the real file system and real processes can show. */
class RealFolderTest {
    private static final long TABLE = 1_000_001;

    @TempDir
    Path folder;

    /** Run as a process: commits batches of consecutive keys for ever, and prints the row count after each. */
    static final class Writer {
        private Writer() {}

        public static void main(String[] arguments) {
            try (Store store = Store.open(
                    Path.of(arguments[0]),
                    MANUAL.withBlockRows(16).withExtentRows(512).withBackground(true))) {
                Random random = new Random(1);
                for (int count = rows(store, TABLE).size(); !System.out.checkError(); ) {
                    List<List<Object>> batch = range(count, count + (random.nextInt(8) == 0 ? 30 : 3));
                    commit(store, transaction -> insert(transaction, TABLE, batch));
                    count += batch.size();
                    System.out.println(count);
                }
            } catch (AsterismException e) {
                System.out.println(e.state().code() + " " + e.getMessage());
            }
        }
    }

    private Process startWriter() throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Writer.class.getName(),
                        folder.toString())
                .start();
    }

    @Test
    void oneProcessHoldsTheFolderAtATime() throws IOException, InterruptedException {
        try (Store store = Store.open(folder, TINY)) {
            createTable(store, pairs(TABLE, "t"));
            assertFails(SqlState.OBJECT_IN_USE, "this process", () -> Store.open(folder.resolve("."), TINY));
            assertFails(SqlState.OBJECT_IN_USE, "this process", () -> Store.check(folder));
            // The refusals above must not have released the lock.
            Process other = startWriter();
            try (BufferedReader output = other.inputReader()) {
                assertThat(output.readLine()).startsWith("55006").contains("another process");
            } finally {
                other.destroyForcibly().waitFor();
            }
        }
        assertThat(folder.resolve("LOCK")).exists();
        Store.open(folder, TINY).close();
    }

    @Test
    void aKilledProcessLosesNoCommit() throws IOException, InterruptedException {
        kill(2);
    }

    @Test
    @Tag("long")
    void twoHundredKillsLoseNoCommit() throws IOException, InterruptedException {
        kill(200);
    }

    private void kill(int times) throws IOException, InterruptedException {
        try (Store store = Store.open(folder, TINY)) {
            createTable(store, pairs(TABLE, "t"));
        }
        Random random = new Random(1);
        for (int round = 0; round < times; round++) {
            Process writer = startWriter();
            int acknowledged = 0;
            try (BufferedReader output = writer.inputReader()) {
                for (int commits = 1 + random.nextInt(60); commits > 0; commits--) {
                    acknowledged = Integer.parseInt(output.readLine());
                }
                writer.toHandle().destroyForcibly();
                acknowledged = output.lines().mapToInt(Integer::parseInt).max().orElse(acknowledged);
            } finally {
                writer.destroyForcibly().waitFor();
            }
            CheckReport report = Store.check(folder);
            assertThat(report.problems()).isEmpty();
            assertThat(report.rows() - acknowledged).isIn(0L, 3L, 30L);
        }
        try (Store store = Store.open(folder, TINY)) {
            List<List<Object>> rows = rows(store, TABLE);
            assertThat(rows).isEqualTo(range(0, rows.size()));
        }
    }

    @Test
    void anInterruptDisturbsNoFile() {
        Thread.currentThread().interrupt();
        try (Store store = Store.open(folder.resolve("new/nested"), TINY.withCacheBytes(0))) {
            long table = createPairs(store, "t", 30);
            commit(store, transaction -> insert(transaction, table, range(30, 31)));
            store.checkpoint();
            assertThat(rows(store, table)).isEqualTo(range(0, 31));
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void aFileCutShortWhileOpenIsDamage() throws IOException {
        try (Store store = Store.open(folder, TINY.withCacheBytes(0))) {
            createTable(store, pairs(TABLE, "t"));
            commit(store, transaction -> insert(transaction, TABLE, range(0, 10)));
            Path extent = folder.resolve(folder.toFile().list((parent, name) -> name.endsWith(".extent"))[0]);
            assertThat(rows(store, TABLE)).hasSize(10);
            try (RandomAccessFile file = new RandomAccessFile(extent.toFile(), "rw")) {
                file.setLength(20);
            }
            assertFails(SqlState.DATA_CORRUPTED, extent.getFileName().toString(), () -> rows(store, TABLE));
        }
    }

    @Test
    void aPathThatHoldsNoDatabaseIsNamed() throws IOException {
        assertFails(SqlState.UNDEFINED_FILE, "no folder", () -> Store.check(folder.resolve("missing")));
        assertFails(SqlState.UNDEFINED_FILE, "no database", () -> Store.check(folder));
        assertThat(folder).isEmptyDirectory();
        Path file = Files.writeString(folder.resolve("file"), "text");
        assertFails(SqlState.IO_ERROR, "not a folder", () -> Store.open(file, TINY));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void noOtherAccountCanReadADatabaseOrItsBackup() throws IOException {
        Path made = folder.resolve("made");
        Path backup = folder.resolve("backup");
        try (Store store = Store.open(made, TINY)) {
            createPairs(store, "t", 30);
            store.createSnapshot("kept", () -> {});
            store.backUp(backup, catalog -> catalog, (done, all) -> {});
        }
        assertThat(permissions(made)).isEqualTo(permissions(backup)).isEqualTo("rwx------");

        Files.setPosixFilePermissions(made, PosixFilePermissions.fromString("rwxr-xr-x"));
        Path foreign = Files.writeString(made.resolve("notes.txt"), "not ours");
        for (Path file : files(made)) {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
        }
        try (Store store = Store.open(made, TINY)) {
            createPairs(store, "later", 30);
        }
        for (Path file : files(made)) {
            assertThat(permissions(file))
                    .as(file.toString())
                    .isEqualTo(file.equals(foreign) ? "rw-r--r--" : "rw-------");
        }
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }

    private static String permissions(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}
