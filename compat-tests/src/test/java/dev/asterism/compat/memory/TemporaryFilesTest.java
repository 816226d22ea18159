package dev.asterism.compat.memory;

import static dev.asterism.compat.memory.Queries.assertFails;
import static dev.asterism.compat.memory.Queries.count;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.engine.ResourceUsage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class TemporaryFilesTest {
    private static final String ROWS = " FROM generate_series(1, 200000) AS g(i) ORDER BY i * 7919 % 200000";
    private static final String SORT = "SELECT i, 'row ' || i" + ROWS;

    @TempDir
    Path folder;

    private String url() {
        return "jdbc:asterism:mem:?memory_limit=2m&temp_directory=" + folder;
    }

    @Test
    void aFileLastsAsLongAsItsResult() throws SQLException {
        long before = files();
        try (Connection connection = DriverManager.getConnection(url());
                Statement statement = connection.createStatement()) {
            ResultSet read = statement.executeQuery(SORT);
            assertThat(files()).isEqualTo(before + 1);
            while (read.next()) {}
            assertThat(files()).isEqualTo(before);

            statement.executeQuery(SORT).close();
            assertThat(files()).isEqualTo(before);

            ResultSet cancelled = statement.executeQuery(SORT);
            statement.cancel();
            assertFails("57014", () -> {
                while (cancelled.next()) {}
            });
            assertThat(files()).isEqualTo(before);

            assertFails("22012", () -> count(connection, "SELECT 1 / (i - 199999)" + ROWS));
            assertThat(files()).isEqualTo(before);
            assertThat(folder).isEmptyDirectory();
        }
    }

    @Test
    void statementsShareTheCap() throws SQLException {
        try (Connection connection = DriverManager.getConnection(url() + "&temp_limit=6m")) {
            try (Statement holding = connection.createStatement()) {
                holding.executeQuery(SORT);
                assertFails("53100", () -> count(connection, SORT));
            }
            assertThat(count(connection, SORT)).isEqualTo(200_000);
            assertFails("42704", () -> count(connection, "SET temp_limit = '1t'"));
        }
    }

    @Test
    void aCrashLeavesNothingAndSparesAnotherProcess() throws SQLException, IOException {
        try (Connection connection = DriverManager.getConnection(url());
                Statement statement = connection.createStatement()) {
            ResultSet ours = statement.executeQuery(SORT);
            try (SqlProcess other = new SqlProcess("64m", url())) {
                assertThat(other.run(SqlProcess.LEAVE_OPEN + SORT)).isEqualTo("open");
            }
            long rows = 0;
            while (ours.next()) {
                assertThat(ours.getLong(1) * 7919 % 200_000).isEqualTo(rows++);
            }
            assertThat(rows).isEqualTo(200_000);
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anInterruptedThreadCanSpill() throws SQLException {
        try (Connection connection = DriverManager.getConnection(url())) {
            Thread.currentThread().interrupt();
            try {
                assertThat(count(connection, SORT)).isEqualTo(200_000);
            } finally {
                assertThat(Thread.interrupted()).isTrue();
            }
        }
    }

    @Test
    void theFolderMustBeOne() throws IOException {
        Path file = Files.createFile(folder.resolve("file"));
        assertFails("22023", () -> DriverManager.getConnection("jdbc:asterism:mem:?temp_directory=" + file));
    }

    private static long files() {
        return ResourceUsage.inThisJvm().temporaryFiles();
    }
}
