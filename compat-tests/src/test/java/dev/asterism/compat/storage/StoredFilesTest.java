package dev.asterism.compat.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What SQL does to a database's files, and what damaged files do to SQL. */
class StoredFilesTest {
    private static final String RANGE = "SELECT count(*) FROM facts WHERE period BETWEEN 40 AND 44";

    @TempDir
    Path folder;

    private Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:asterism:file:" + folder + "?block_rows=100&extent_rows=2500");
    }

    @BeforeEach
    void load() throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE facts (id INT PRIMARY KEY, period INT, note TEXT)");
            statement.execute("INSERT INTO facts SELECT n * 7 % 10000, n / 100, 'note ' || n % 9"
                    + " FROM generate_series(0, 9999) AS numbers(n) ORDER BY n");
        }
    }

    @Test
    void aDeleteLeavesColumnFilesAndSkippingAsTheyWere() throws SQLException, IOException {
        Map<Path, String> before = columnFiles();
        assertThat(before).hasSize(4);
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            assertThat(skippedBlocks(statement)).isEqualTo(95);

            statement.execute("BEGIN");
            assertThat(statement.executeUpdate("DELETE FROM facts WHERE id % 2 = 0"))
                    .isEqualTo(5000);
            statement.execute("ROLLBACK");
            assertThat(skippedBlocks(statement)).isEqualTo(95);
            assertThat(answer(statement, RANGE)).isEqualTo("500");

            assertThat(statement.executeUpdate("DELETE FROM facts WHERE id % 10 = 0"))
                    .isEqualTo(1000);
            assertThat(skippedBlocks(statement)).isEqualTo(95);
            assertThat(answer(statement, RANGE)).isEqualTo("450");
            statement.execute("CHECKPOINT");
        }
        assertThat(columnFiles()).isEqualTo(before);
    }

    @Test
    void looseBoundsAnswerNothing() throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute("DELETE FROM facts WHERE id IN (0, 1, 9999) OR period = 0");
            assertThat(answer(statement, "SELECT min(id) || ' ' || max(id) || ' ' || min(period) FROM facts"))
                    .isEqualTo("2 9998 1");
        }
    }

    @Test
    void damageGivesTheRightAnswerOrNamesTheFile() throws SQLException, IOException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute("DELETE FROM facts WHERE id < 3");
        }
        String expected = summary();
        for (Path file : files(name -> !name.equals("LOCK"))) {
            byte[] whole = Files.readAllBytes(file);
            byte[] flipped = whole.clone();
            flipped[whole.length / 2] ^= 1;
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, whole.length / 2))) {
                Files.write(file, damaged);
                try {
                    assertThat(summary()).isEqualTo(expected);
                    assertThat(file.toString()).as("only an index goes unread").endsWith(".index");
                } catch (SQLException e) {
                    assertThat(e.getSQLState()).isEqualTo("XX001");
                    assertThat(e.getMessage())
                            .contains(file.getFileName().toString())
                            .hasLineCount(1);
                }
            }
            Files.write(file, whole);
        }
    }

    private String summary() throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            return answer(statement, "SELECT sum(id) || ' ' || sum(period) || ' ' || count(DISTINCT note) FROM facts");
        }
    }

    private static int skippedBlocks(Statement statement) throws SQLException {
        String plan = answer(statement, "EXPLAIN ANALYZE " + RANGE);
        Matcher skipped = Pattern.compile("skipped=(\\d+)").matcher(plan);
        assertThat(skipped.find()).as(plan).isTrue();
        return Integer.parseInt(skipped.group(1));
    }

    private static String answer(Statement statement, String query) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (ResultSet result = statement.executeQuery(query)) {
            while (result.next()) {
                lines.add(result.getString(1));
            }
        }
        return String.join("\n", lines);
    }

    private Map<Path, String> columnFiles() throws IOException {
        Map<Path, String> contents = new HashMap<>();
        for (Path file : files(name -> name.endsWith(".extent"))) {
            contents.put(file, HexFormat.of().formatHex(Files.readAllBytes(file)));
        }
        return contents;
    }

    private List<Path> files(Predicate<String> names) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> names.test(file.getFileName().toString()))
                    .toList();
        }
    }
}
