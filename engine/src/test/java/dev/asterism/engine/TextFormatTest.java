package dev.asterism.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** PostgreSQL's text format. */
class TextFormatTest {
    @TempDir
    Path folder;

    private Sql sql;

    @BeforeEach
    void open() throws SQLException {
        sql = Sql.open("mem:");
        sql.run("CREATE TABLE t (id INTEGER, note VARCHAR)");
    }

    @AfterEach
    void close() throws Exception {
        sql.close();
    }

    private String copy(String content, String options) throws IOException {
        return "COPY t FROM '%s' %s".formatted(Files.writeString(folder.resolve("t.txt"), content), options);
    }

    private List<String> load(String content, String options) throws Exception {
        sql.run("TRUNCATE t", copy(content, options));
        return sql.rows("SELECT '<' || note || '>' FROM t");
    }

    @Test
    void readsEscapesAndGuessesNothing() throws Exception {
        assertThat(load(
                        "1\t\n2\t\\N\n3\t\\\\N\n4\tNULL\r\n5\t\"a\"\n6\t\\t\\101\\x42\\q\\xg\\303\\251\n7\ta\\\nb\\\tc\n\\.\n\n",
                        "(FORMAT text)"))
                .containsExactly("<>", "null", "<\\N>", "<NULL>", "<\"a\">", "<\tABqxgé>", "<a\nb\tc>");
        assertThat(load("note|id\na\\|b|1\n|2", "(FORMAT text, HEADER, DELIMITER '|', NULL '')"))
                .containsExactly("<a|b>", "null");
        assertThat(load("", "(FORMAT text)")).isEmpty();
        assertThat(sql.rows("SELECT column2 FROM read_csv('%s', format = 'text')"
                        .formatted(Files.writeString(folder.resolve("q"), "1\ta\\\\b\n"))))
                .containsExactly("a\\b");
    }

    @Test
    void namesTheLineOfAFault() throws Exception {
        assertThat(sql.fails("22P04", copy("1\ta\\\nb\n2\n", "(FORMAT text)"))).contains("line 3", "expected 2 fields");
        assertThat(sql.fails("22P04", copy("1\ta\n\\.\n2\tb\n", "(FORMAT text)")))
                .contains("line 2", "last line");
        assertThat(sql.fails("22P04", copy("1\ta\\", "(FORMAT text)"))).contains("ends with a backslash");
        assertThat(sql.fails("22P04", copy("1\ta\rb\n", "(FORMAT text)"))).contains("carriage return");
        assertThat(sql.fails("22P02", copy("1,000\ta\n", "(FORMAT text)"))).contains("line 1, column id");
        assertThat(sql.fails("22021", copy("1\t\\351\n", "(FORMAT text)"))).contains("line 1, column note");
        sql.fails("22021", copy("1\t\\0\n", "(FORMAT text)"));
        sql.fails("22P04", copy("note\tid\n", "(FORMAT text, HEADER MATCH)"));
        sql.fails("22023", copy("", "(FORMAT text, DELIMITER 'n')"));
    }

    @Test
    void withoutTheOptionItIsReadRightlyOrRefused() throws Exception {
        assertThat(load("1\ta\n2\t\\N\n", "")).containsExactly("<a>", "null");
        for (String content :
                List.of("1\ta\n2\t\n", "1\ta\\\\b\n", "1\t\"a\"\n", "id\tnote\n1\ta\\nb\n", "1|\\N\n2|\n")) {
            assertThat(sql.fails("22P04", copy(content, ""))).contains("column note", "FORMAT text");
        }
        String plain = "id\tnote\n" + "1\ta\n".repeat(400);
        for (String below : List.of("2\t\n3\t\\N\n", "2\t\\N\n3\t\n")) {
            assertThat(sql.fails("22P04", copy(plain + below, ""))).contains("FORMAT text");
        }
        assertThat(load(plain + "2\t\\N\n", "")).endsWith("null");
        assertThat(load("1\t\n2\ta\\nb\n", "(FORMAT csv)")).containsExactly("null", "<a\\nb>");
        assertThat(load("id\tnote\n1\t\n2\tC:\\Users\\tom\n", "")).containsExactly("null", "<C:\\Users\\tom>");
    }

    @Test
    void writesWhatPostgresqlWritesAndReadsItBack() throws Exception {
        Path file = folder.resolve("out.txt");
        sql.run("COPY (SELECT true, CAST('\\x00ff' AS VARBINARY), 'a\tb\\' || chr(10), '', NULL) TO '%s' (FORMAT text)"
                .formatted(file));
        assertThat(file).hasContent("t\t\\\\x00ff\ta\\tb\\\\\\n\t\t\\N\n");
        sql.run(
                "CREATE TABLE many AS SELECT n AS id, repeat('\\', CAST(n % 4 AS INTEGER)) || chr(10) AS note FROM generate_series(1, 90000) AS s (n)",
                "COPY many TO '%s.gz' (FORMAT text, HEADER)".formatted(file),
                "COPY t FROM '%s.gz' (FORMAT text, HEADER MATCH)".formatted(file));
        assertThat(sql.rows("SELECT count(*) FROM t JOIN many USING (id, note)"))
                .containsExactly("90000");
    }
}
