package dev.asterism.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedDatabasesTest {
    @TempDir
    Path folder;

    @Test
    void aNameIsSharedUntilItsLastConnectionCloses() throws SQLException {
        try (Sql first = Sql.open("mem:shared")) {
            try (Sql second = Sql.open("mem:shared")) {
                second.run("CREATE TABLE t (a INTEGER)", "INSERT INTO t VALUES (1)");
            }
            assertThat(first.rows("SELECT a FROM t")).containsExactly("1");
        }
        try (Sql later = Sql.open("mem:shared")) {
            later.fails("42P01", "SELECT a FROM t");
        }
    }

    @Test
    void aKeptDatabaseOutlivesItsConnections() throws SQLException {
        try (Sql first = Sql.open("mem:kept?keep=true")) {
            first.run("CREATE TABLE t (a INTEGER)");
        }
        try (Sql later = Sql.open("mem:kept")) {
            assertThat(later.rows("SHOW TABLES")).containsExactly("t|BASE TABLE");
        }
    }

    @Test
    void aDatabaseWithoutANameIsPrivate() throws SQLException {
        try (Sql first = Sql.open("mem:");
                Sql second = Sql.open("mem:")) {
            first.run("CREATE TABLE t (a INTEGER)");
            assertThat(second.rows("SHOW TABLES")).isEmpty();
        }
    }

    @Test
    void aFolderIsSharedByAnyOfItsPathsAndThenReleased() throws Exception {
        Path data = folder.resolve("new/data");
        try (Sql first = Sql.open("file:" + data);
                Sql second = Sql.open("file:" + Files.createSymbolicLink(folder.resolve("link"), data))) {
            first.run("CREATE TABLE t (a INTEGER)", "INSERT INTO t VALUES (7)", "CHECKPOINT");
            assertThat(second.rows("SELECT a FROM t")).containsExactly("7");
            second.run("BEGIN", "INSERT INTO t VALUES (8)");
        }
        IntegrityReport report = Database.check(data);
        assertThat(report.problems()).isEmpty();
        assertThat(report.rows()).isEqualTo(1);
        try (Sql reopened = Sql.open("file:" + data)) {
            assertThat(reopened.rows("SELECT a FROM t")).containsExactly("7");
        }
    }

    @Test
    void aBadOptionOpensNothing() {
        Path data = folder.resolve("never");
        Sql.fails("42704", () -> Sql.open("file:" + data + "?treads=2"));
        Sql.fails("22023", () -> Sql.open("file:" + data + "?block_rows=0"));
        assertThat(data).doesNotExist();
    }

    @Test
    void optionsAreTheValuesThatResetRestores() throws SQLException {
        try (Sql sql = Sql.open("mem:?threads=3&time_zone=GMT-05:00")) {
            sql.run("SET threads = 1", "SET TIME ZONE 'UTC'", "RESET threads", "RESET ALL");
            assertThat(sql.rows("SHOW threads")).containsExactly("3");
            String hour = "SELECT EXTRACT(HOUR FROM TIMESTAMP WITH TIME ZONE '2024-01-01 12:00:00+00')";
            assertThat(sql.rows(hour)).containsExactly("7");
            sql.run("SET TIME ZONE '" + sql.rows("SHOW time_zone").get(0) + "'");
            assertThat(sql.rows(hour)).containsExactly("7");
        }
    }
}
