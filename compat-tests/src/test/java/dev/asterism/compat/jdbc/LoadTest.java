package dev.asterism.compat.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.jdbc.AsterismConnection;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@link AsterismConnection} adds to JDBC. */
class LoadTest extends OnBothUrls {
    /** Enough for several pieces of an upload. */
    private static final int ROWS = 200_000;

    @TempDir
    Path folder;

    private AsterismConnection asterism;

    @BeforeEach
    void unwrap() throws SQLException {
        asterism = connection.unwrap(AsterismConnection.class);
        Sql.run(connection, "CREATE TABLE t (id INT, name TEXT)");
    }

    private static byte[] csv() {
        return IntStream.rangeClosed(1, ROWS)
                .mapToObj(id -> id + ",name " + id + "\n")
                .collect(Collectors.joining("", "id,name\n", ""))
                .getBytes(StandardCharsets.UTF_8);
    }

    @Test
    void aStreamLoadsInTheOpenTransaction() throws SQLException {
        byte[] csv = csv();
        List<Long> copied = new ArrayList<>();
        connection.setAutoCommit(false);
        assertThat(asterism.load("t", new ByteArrayInputStream(csv), "input", Map.of(), copied::add)
                        .rows())
                .isEqualTo(ROWS);
        assertThat(copied).hasSizeGreaterThan(1).isSorted().endsWith((long) csv.length);
        assertThat(Sql.value(connection, "SELECT count(DISTINCT name), max(id) FROM t"))
                .isEqualTo(ROWS + "|" + ROWS);
        connection.rollback();
        assertThat(Sql.value(connection, "SELECT count(*) FROM t")).isEqualTo("0");
    }

    @Test
    void aFileMakesItsTable() throws SQLException, IOException {
        Path file = Files.writeString(folder.resolve("new.csv"), "a;b\n1;x\n2;y\n");
        AsterismConnection.Loaded loaded = asterism.load("made", file, Map.of(), bytes -> {});
        assertThat(loaded.created()).isTrue();
        assertThat(loaded.notices()).isNotEmpty();
        assertThat(Sql.rows(connection, "SELECT a + 1, b FROM made")).containsExactly("2|x", "3|y");
    }

    @Test
    void badRowsFailTheLoadOrComeBackAsRejects() throws SQLException, IOException {
        Path file = Files.writeString(folder.resolve("bad.csv"), "id,name\n1,a\ntwo,b\n3,c\n");
        Path rejects = folder.resolve("rejects.csv");
        Sql.assertFails("22P02", () -> asterism.load("t", file, Map.of(), bytes -> {}))
                .hasMessageContaining("bad.csv");
        AsterismConnection.Loaded loaded = asterism.load("t", file, Map.of("rejects", rejects.toString()), bytes -> {});
        assertThat(loaded.rejectedRows()).isEqualTo(1);
        assertThat(Files.readString(rejects)).contains("two");
        assertThat(Sql.rows(connection, "SELECT id FROM t")).containsExactly("1", "3");

        asterism.load(
                "t", Files.writeString(file, "id,name\n4,d\n"), Map.of("rejects", rejects.toString()), bytes -> {});
        assertThat(Files.readString(rejects)).doesNotContain("two");
    }

    @Test
    void aLoadThatCannotReadOrIsCancelledLoadsNothing() throws SQLException {
        Sql.assertFails("58P01", () -> asterism.load("t", folder.resolve("missing.csv"), Map.of(), bytes -> {}));
        InputStream broken = new SequenceInputStream(new ByteArrayInputStream(csv()), new InputStream() {
            @Override
            public int read() throws IOException {
                throw new IOException("unplugged");
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                return read();
            }
        });
        Sql.assertFails("58030", () -> asterism.load("t", broken, "input", Map.of(), bytes -> {}))
                .hasMessageContaining("unplugged");
        Sql.assertFails(
                "57014",
                () -> asterism.load("t", new ByteArrayInputStream(csv()), "input", Map.of(), bytes -> cancel()));
        assertThat(Sql.value(connection, "SELECT count(*) FROM t")).isEqualTo("0");
    }

    private void cancel() {
        try {
            asterism.cancel();
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void anotherThreadSeesProgressAndCancels() throws Exception {
        Sql.run(connection, "INSERT INTO t (id) " + Sql.series(ROWS));
        assertThat(asterism.progress()).isEmpty();
        Future<String> query = Sql.inBackground(
                () -> Sql.value(connection, "SELECT count(*) FROM t a, t b, t c WHERE a.id + b.id < c.id * 3"));
        Sql.await(() -> asterism.progress().isPresent());
        asterism.cancel();
        assertThatThrownBy(query::get).cause().extracting("SQLState").isEqualTo("57014");
        assertThat(asterism.progress()).isEmpty();
    }
}
