package dev.asterism.compat.command;

import static dev.asterism.compat.command.Exit.assertOneLine;
import static dev.asterism.compat.command.Exit.asterism;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.Sql;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineTest {
    private static final String MEMORY = "jdbc:asterism:mem:";
    private static final String SCRIPT = """
            CREATE TABLE t (n DOUBLE, s VARCHAR, b BOOLEAN); -- a comment; with a semicolon
            INSERT INTO t VALUES (1.5, 'a;"b",', TRUE), (10, '', NULL), ('NaN', '日本' || chr(10), FALSE);
            SELECT * FROM t ORDER BY n
            """;

    @TempDir
    Path folder;

    @Test
    void printsATable() {
        assertThat(asterism("sql", MEMORY, "-c", SCRIPT)).isEqualTo(new Exit(0, """
                3 rows changed
                  n | s      | b
                ----+--------+------
                1.5 | a;"b", | true
                 10 |        | NULL
                NaN | 日本\\n | false
                (3 rows)
                """, ""));
    }

    @Test
    void printsCsvAndNothingElse() {
        assertThat(asterism("sql", MEMORY, "--format", "csv", "-c", SCRIPT))
                .isEqualTo(new Exit(0, "n,s,b\n1.5,\"a;\"\"b\"\",\",true\n10,\"\",\nNaN,\"日本\n\",false\n", ""));
        assertThat(asterism("sql", MEMORY, "--format", "csv", "-c", "SELECT 1 AS a WHERE FALSE")
                        .out())
                .isEqualTo("a\n");
    }

    @Test
    void printsJsonAndNothingElse() {
        assertThat(asterism("sql", MEMORY, "--format", "json", "-c", SCRIPT)).isEqualTo(new Exit(0, """
                [{"n": 1.5, "s": "a;\\"b\\",", "b": true},
                 {"n": 10, "s": "", "b": null},
                 {"n": "NaN", "s": "日本\\n", "b": false}]
                """, ""));
        assertThat(asterism("sql", MEMORY, "--format", "json", "-c", "SELECT 1 AS a, 2 AS a")
                        .out())
                .isEqualTo("[{\"a\": 1, \"a_2\": 2}]\n");
    }

    @Test
    void printsArraysJsonAndQuotientsAsJsonHasThem() {
        String query = """
                SELECT 1 / 4.0 AS q, '{1.5,NULL,NaN}'::numeric[] AS n, ARRAY[true] AS b, ARRAY['a "b"'] AS s,
                    '{}'::int[] AS e, NULL::int[] AS x, '{"k":
                [1]}'::json AS j, ARRAY['"v"'::jsonb] AS js""";
        assertThat(asterism("sql", MEMORY, "--format", "json", "-c", query).out())
                .isEqualTo("""
                [{"q": 0.25000000000000000000, "n": [1.5, null, "NaN"], "b": [true], "s": ["a \\"b\\""], \
                "e": [], "x": null, "j": {"k": [1]}, "js": ["v"]}]
                """);
    }

    @Test
    void aScriptStopsAtItsFirstFailureAndNamesThePlace() throws IOException {
        Path script = Files.writeString(
                folder.resolve("s.sql"),
                "\uFEFFSELECT 'é' AS a;\r\n\r\nSELECT nothing;\r\nSELECT 2;",
                StandardCharsets.UTF_16LE);
        Exit exit = asterism("sql", MEMORY, "--format", "csv", "-f", script.toString());
        assertOneLine(1, "s.sql:3", exit);
        assertThat(exit.out()).isEqualTo("a\né\n");
    }

    @Test
    void unreadableScriptsAreNamed() throws IOException {
        assertOneLine(
                1,
                "no such file",
                asterism("sql", MEMORY, "-f", folder.resolve("none").toString()));
        Path latin = Files.writeString(folder.resolve("s.sql"), "SELECT\n'é' AS a", StandardCharsets.ISO_8859_1);
        assertOneLine(1, "line 2 is not UTF-8", asterism("sql", MEMORY, "-f", latin.toString()));
        assertThat(asterism("sql", MEMORY, "-f", latin.toString(), "--encoding", "windows-1252", "--format", "csv")
                        .out())
                .isEqualTo("a\né\n");
    }

    @Test
    void checkNamesADamagedFile() throws IOException {
        String data = folder.toString();
        assertThat(asterism(
                                "sql",
                                "jdbc:asterism:file:" + data,
                                "-c",
                                "CREATE TABLE t AS " + Sql.series(50_000) + "; CHECKPOINT")
                        .status())
                .isZero();
        assertThat(asterism("check", data).out()).startsWith("No problems. Tables: 1; rows: 50,000;");
        Path largest;
        try (Stream<Path> files = Files.walk(folder)) {
            largest = files.filter(Files::isRegularFile)
                    .max(Comparator.comparingLong(file -> file.toFile().length()))
                    .orElseThrow();
        }
        byte[] bytes = Files.readAllBytes(largest);
        bytes[bytes.length / 2] ^= 1;
        Files.write(largest, bytes);
        assertOneLine(1, largest.getFileName().toString(), asterism("check", data));
        assertOneLine(1, "none", asterism("check", folder.resolve("none").toString()));
    }

    @Test
    void checkCountsEveryFile() throws IOException {
        asterism("sql", "jdbc:asterism:file:" + folder, "-c", "CREATE TABLE t AS SELECT 1 AS a")
                .succeeded();
        long bytes;
        try (Stream<Path> files = Files.list(folder)) {
            bytes = files.mapToLong(file -> file.toFile().length()).sum();
        }
        assertThat(asterism("check", folder.toString()).out()).contains("rows: 1; files: 2; bytes: " + bytes + ".");
    }

    @Test
    void wrongUsageExitsWithTwo() {
        assertOneLine(2, "nonsense", asterism("nonsense"));
        assertOneLine(2, "URL", asterism("sql"));
        assertOneLine(2, "jdbc:asterism:", asterism("sql", "sales", "-c", "SELECT 1"));
        assertOneLine(2, "not both", asterism("sql", MEMORY, "-c", "SELECT 1", "-f", "s.sql"));
        assertOneLine(2, "--format", asterism("sql", MEMORY, "--format", "xml"));
        assertOneLine(2, "--data", asterism("serve"));
        assertThat(asterism().status()).isEqualTo(2);
    }

    @Test
    void helpAndVersionGoToStandardOutput() {
        assertThat(asterism("--version").out()).matches("Asterism \\d+\\.\\d+.*\\s");
        assertThat(asterism("--help").out()).contains("demo", "serve", "sql");
        assertThat(asterism("serve", "--help").out()).contains("--files", "8765");
        assertThat(asterism("load", "--help").out()).contains("--user", "Examples:");
        assertThat(asterism("completion").out()).contains("complete -F", "restore", "--date-order");
    }

    @Test
    void aScriptThatForgetsToCommitFails() {
        String script = "BEGIN; CREATE TABLE t (i INT)";
        assertOneLine(1, "25001", asterism("sql", "jdbc:asterism:mem:", "-c", script));
        asterism("sql", "jdbc:asterism:mem:", "-c", script + "; COMMIT").succeeded();
    }
}
