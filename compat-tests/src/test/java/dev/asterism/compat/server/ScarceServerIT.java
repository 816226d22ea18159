package dev.asterism.compat.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.asterism.compat.jdbc.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A server with a 256 MB heap and 256 file handles, or on a full disk, stays writable and loses nothing. */
@Timeout(3000)
class ScarceServerIT {
    private static final List<String> FEW_HANDLES = List.of("bash", "-c", "ulimit -n 256 && exec \"$@\"", "bash");
    private static final int COLUMNS = 4000;
    private static final int WRITERS = 8;

    @TempDir
    Path folder;

    @Test
    @Tag("small-heap")
    void takesManyTablesAWideOneAndManyCommits() throws Exception {
        takes(400, 2000, 12_000);
    }

    @Test
    @Tag("long")
    void takesFiveThousandTablesAndAMillionCommits() throws Exception {
        takes(5000, 20_000, 1_000_000);
    }

    private ServerProcess start() throws Exception {
        return new ServerProcess(FEW_HANDLES, folder, 0, "256m -XX:+ExitOnOutOfMemoryError");
    }

    private void takes(int tables, int wideRows, int commits) throws Exception {
        try (ServerProcess server = start();
                Connection connection = DriverManager.getConnection(server.url())) {
            for (int table = 0; table < tables; table++) {
                Sql.run(
                        connection,
                        "CREATE TABLE t%d (id INTEGER PRIMARY KEY, note VARCHAR)".formatted(table),
                        "INSERT INTO t%d VALUES (-1, 'b'), (-2, 'a')".formatted(table));
            }
            Sql.run(
                    connection,
                    "CHECKPOINT",
                    "CREATE TABLE wide (id INTEGER PRIMARY KEY, %s)"
                            .formatted(each(column -> "c" + column + " INTEGER")));
            String fill = "INSERT INTO wide SELECT i, " + each(column -> "i + " + column)
                    + " FROM generate_series(%d, %d) AS g(i)";
            for (int from = 0; from < 1000; from += 100) {
                Sql.run(connection, fill.formatted(from + 1, from + 100));
            }
            Sql.run(connection, fill.formatted(1001, wideRows));

            List<Future<Boolean>> writers = IntStream.range(0, WRITERS)
                    .mapToObj(writer -> Sql.inBackground(() -> commit(server, writer, tables, commits)))
                    .toList();
            for (Future<Boolean> writer : writers) {
                writer.get();
            }
            Sql.run(
                    connection,
                    "UPDATE wide SET c1 = 0 WHERE id % 100 = 0",
                    "VACUUM",
                    "INSERT INTO wide (id) VALUES (0)");
            assertThat(health(server)).isEqualTo(200);
            assertThat(server.output()).doesNotContain("WARN");
        }
        try (ServerProcess restarted = start();
                Connection connection = DriverManager.getConnection(restarted.url())) {
            long rows = 0;
            for (int table = 0; table < tables; table++) {
                rows += Long.parseLong(Sql.value(connection, "SELECT count(note) FROM t" + table));
            }
            assertThat(rows).isEqualTo(2L * tables + commits);
            assertThat(Sql.value(connection, "SELECT count(*) FROM wide WHERE c3998 = id + 3998 AND c1 <> 0"))
                    .isEqualTo(String.valueOf(wideRows - wideRows / 100));
            assertThat(Sql.rows(connection, "SELECT * FROM wide WHERE id % 10 = 0"))
                    .hasSize(wideRows / 10 + 1);
        }
    }

    private static String each(IntFunction<String> column) {
        return IntStream.range(0, COLUMNS - 1).mapToObj(column).collect(Collectors.joining(", "));
    }

    private static boolean commit(ServerProcess server, int writer, int tables, int commits) throws SQLException {
        try (Connection connection = DriverManager.getConnection(server.url())) {
            for (int id = writer; id < commits; id += WRITERS) {
                Sql.run(connection, "INSERT INTO t%d VALUES (%d, 'note %d')".formatted(id % tables, id, id));
            }
        }
        return true;
    }

    @Test
    @Tag("long")
    void isUnhealthyOnAFullDiskUntilRowsAreRemoved() throws Exception {
        Path disk = Files.createDirectory(folder.resolve("data"));
        assumeTrue(
                succeeds("mount", "-t", "tmpfs", "-o", "size=24m", "tmpfs", disk.toString()),
                "making a small disk needs root");
        try (ServerProcess server = start();
                Connection connection = DriverManager.getConnection(server.url())) {
            Sql.run(connection, "CREATE TABLE log (note VARCHAR)");
            String more = "INSERT INTO log SELECT md5(random()::VARCHAR) FROM generate_series(1, 2000)";
            for (String removal :
                    List.of("DROP TABLE big", "TRUNCATE big", "DELETE FROM big", "DELETE FROM big WHERE i % 5 > 1")) {
                Sql.run(
                        connection,
                        "DROP TABLE IF EXISTS big",
                        "CREATE TABLE big AS SELECT i, md5(i::VARCHAR) AS s FROM generate_series(1, 200000) AS g(i)",
                        more);
                assertThat(health(server)).isEqualTo(200);
                Path ballast = disk.resolve("ballast");
                // Compaction may free some room meanwhile.
                Sql.await(() -> {
                    assertThatThrownBy(() -> Files.write(ballast, new byte[24 << 20]))
                            .isInstanceOf(IOException.class);
                    return isRefused(connection) && health(server) == 503;
                });
                Sql.run(connection, removal, more);
                assertThat(health(server)).as(removal).isEqualTo(200);
                Files.delete(ballast);
            }
            assertThat(Sql.value(connection, "SELECT count(*) FROM log WHERE length(note) = 32"))
                    .isEqualTo("16000");
            assertThat(Sql.value(connection, "SELECT count(*) FROM big")).isEqualTo("80000");
        } finally {
            assertThat(succeeds("umount", disk.toString())).isTrue();
        }
    }

    private static boolean isRefused(Connection connection) {
        try {
            Sql.run(connection, "INSERT INTO log SELECT random()::VARCHAR FROM generate_series(1, 2000)");
            return false;
        } catch (SQLException e) {
            assertThat(e.getSQLState()).isEqualTo("53100");
            return true;
        }
    }

    private static boolean succeeds(String... command) throws IOException, InterruptedException {
        return new ProcessBuilder(command).start().waitFor() == 0;
    }

    private static int health(ServerProcess server) throws IOException {
        return RawHttp.send(server.port(), "GET /health HTTP/1.1\nHost: localhost", new byte[0])
                .status();
    }
}
