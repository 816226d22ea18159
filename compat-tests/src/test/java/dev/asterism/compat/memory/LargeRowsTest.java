package dev.asterism.compat.memory;

import static dev.asterism.compat.jdbc.Sql.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Thousands of columns, and very long text, that were stored with a large heap are read with one of 256 MB. */
@Tag("small-heap")
@Timeout(900)
class LargeRowsTest {
    private static final int COLUMNS = 4000;

    @TempDir
    Path folder;

    private final SoftAssertions answers = new SoftAssertions();

    @Test
    void thousandsOfColumns() throws SQLException, IOException {
        store("CREATE TABLE t AS SELECT "
                + columns(n ->
                        List.of("(i + %d) %% 100", "(i * %d) %% 50000", "i %% 7 + %d::DOUBLE", "'v' || (i + %d) %% 9")
                                        .get(n % 4)
                                        .formatted(n)
                                + " AS c" + n)
                + " FROM generate_series(1, 17000) AS g(i)");
        try (SqlProcess process = open()) {
            expect(process, "17000", "SELECT * FROM t");
            expect(process, "1", "SELECT " + columns(n -> "max(c" + n + ")") + " FROM t WHERE c1 < 9000");
            expect(process, "3000", "SELECT * FROM t WHERE c1 <= 3000 ORDER BY c5");
            expect(process, "5", "SELECT * FROM t WHERE c1 <= 9000 ORDER BY c5 LIMIT 5");
            for (String format : List.of("csv", "parquet")) {
                Path file = folder.resolve("t." + format);
                expect(process, "9000", "COPY (SELECT * FROM t WHERE c1 <= 9000) TO '" + file + "'");
                expect(process, "9000", "SELECT * FROM read_" + format + "('" + file + "')");
            }
        }
        answers.assertAll();
    }

    @Test
    void veryLongText() throws SQLException, IOException {
        store(
                "CREATE TABLE t AS SELECT i, lpad(i::VARCHAR, 3000, 'x') AS s FROM generate_series(1, 100000) AS g(i)",
                "CREATE TABLE longer AS SELECT i, lpad(i::VARCHAR, 1000000, 'x') AS s FROM generate_series(1, 400) AS g(i)",
                "CREATE TABLE longest AS SELECT lpad('', 30000000, 'x') AS s");
        try (SqlProcess process = open()) {
            expect(process, "100000", "SELECT * FROM t");
            for (String table : List.of("t", "longer", "longest")) {
                expect(process, "\\d+ rows|53200", "SELECT * FROM " + table);
                expect(process, "1|53200", "SELECT max(s) FROM " + table + " WHERE s LIKE '%x%'");
                for (String format : List.of("csv", "parquet")) {
                    Path file = folder.resolve(table + "." + format);
                    expect(process, "\\d+ rows|53200", "COPY " + table + " TO '" + file + "'");
                    if (Files.exists(file)) {
                        expect(process, "\\d+ rows|53200", "SELECT * FROM read_" + format + "('" + file + "')");
                    }
                }
            }
            for (int cursor = 0; cursor < 12; cursor++) {
                expect(process, "open|53200", SqlProcess.LEAVE_OPEN + "SELECT * FROM t");
            }
            expect(process, "100000", "SELECT * FROM t");
        }
        answers.assertAll();
    }

    private static String columns(IntFunction<String> column) {
        return IntStream.range(0, COLUMNS).mapToObj(column).collect(Collectors.joining(", "));
    }

    private String url() {
        return "jdbc:asterism:file:" + folder.resolve("db");
    }

    private void store(String... statements) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url())) {
            run(connection, statements);
        }
    }

    private SqlProcess open() throws IOException {
        return new SqlProcess("256m", url() + "?threads=8");
    }

    private void expect(SqlProcess process, String start, String sql) throws IOException {
        String answer = process.run(sql);
        answers.assertThat(answer)
                .as(sql.substring(0, Math.min(sql.length(), 80)))
                .matches("(" + start + ")( .*)?");
    }
}
