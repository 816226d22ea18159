package dev.asterism.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonFilesTest {
    @TempDir
    Path folder;

    private Sql sql;

    @BeforeEach
    void open() throws SQLException {
        sql = Sql.open("mem:?threads=3");
        sql.run("SET TIME ZONE 'UTC'", "CREATE TABLE t (id INTEGER NOT NULL, full_name VARCHAR, day DATE)");
    }

    @AfterEach
    void close() throws Exception {
        sql.close();
    }

    /** Apostrophes stand for quotes. */
    private Path file(String content) throws IOException {
        return Files.writeString(folder.resolve("rows.json"), content.replace('\'', '"'));
    }

    private String copy(String content, String options) throws IOException {
        return "COPY t FROM '%s' %s".formatted(file(content), options);
    }

    private List<String> load(String content, String options) throws Exception {
        sql.run("TRUNCATE t", copy(content, options));
        return sql.rows("SELECT * FROM t");
    }

    @Test
    void readsLinesArraysAndIndentedObjects() throws Exception {
        String first = "{'id': 1, 'Full Name': 'Zo\\u00eb', 'day': '2024-01-31', 'other': [{}]}";
        String second = "{'day': null, 'id': 2.0}";
        for (String content : List.of(
                first + "\n" + second,
                "\uFEFF\r\n" + first + " \r\n\r\n" + second + "\r\n",
                "[" + first + "," + second + "]",
                ("[\n" + first + ",\n" + second + "\n]\n").replace(", ", ",\n  "),
                (first + "\n" + second).replace(", ", ",\n  "))) {
            assertThat(load(content, "")).as(content).containsExactly("1|Zoë|2024-01-31", "2|null|null");
        }
        assertThat(load("[]", "")).isEmpty();
        assertThat(load("", "")).isEmpty();
    }

    @Test
    void infersTypesThatLoseNothing() throws Exception {
        Path file = file("""
                {'n': 1, 'code': '007', 'at': '2024-01-31T10:00:00Z', 'ok': true, 'x': 1e3, 'tags': ['a', 1.50], 'mixed': 1}
                {'n': 9007199254740993, 'code': '12', 'x': NaN, 'tags': 'b', 'mixed': 'one', 'N': 2.5}
                """);
        sql.run("CREATE TABLE made AS SELECT * FROM read_json('%s')".formatted(file));
        assertThat(
                        sql.rows(
                                "SELECT column_name, data_type FROM information_schema.columns WHERE table_name = 'made' AND ordinal_position < 8"))
                .containsExactly(
                        "n|bigint",
                        "code|character varying",
                        "at|timestamp with time zone",
                        "ok|boolean",
                        "x|double precision",
                        "tags|json",
                        "mixed|character varying");
        assertThat(sql.rows("SELECT n, code, tags, mixed, N_2 FROM made"))
                .containsExactly("1|007|[\"a\", 1.50]|1|null", "9007199254740993|12|\"b\"|one|2.5");
        assertThat(sql.rows("SELECT count(*) FROM read_json('%s')".formatted(file)))
                .containsExactly("2");
    }

    @Test
    void asksWhereAValueCouldMeanTwoThings() throws Exception {
        String start = "{'id': 1, 'full_name': 'NULL', 'day': ";
        assertThat(sql.fails("22007", copy(start + "1706659200000}", "(REJECTS '%s/bad.csv')".formatted(folder))))
                .contains("EPOCH_UNIT");
        assertThat(load(start + "1706659200000}", "(EPOCH_UNIT 'ms')")).containsExactly("1|NULL|2024-01-31");
        sql.fails("22008", copy(start + "1e999999999}", "(EPOCH_UNIT 's')"));
        assertThat(sql.fails("22007", copy(start + "'01/02/2024'}", ""))).contains("line 1, column day", "DATE_ORDER");
        assertThat(sql.fails("22P04", copy("{'id': 1, 'name': 'a', 'day': null}", "")))
                .contains("lacks full_name", "\"name\"");
        assertThat(sql.fails("22P04", copy("{'id': 1, 'day': null}", ""))).contains("full_name", "NULL_PADDING");
        assertThat(load("{'id': 1, 'day': null}", "(NULL_PADDING)")).containsExactly("1|null|null");
    }

    @Test
    void namesTheLineOfAFault() throws Exception {
        String good = "{'id': 1, 'full_name': 'a', 'day': null}";
        assertThat(sql.fails("22P02", copy(good + "\n\n{'id': 'x'}", ""))).contains("line 3, column id");
        assertThat(sql.fails("22P02", copy("[" + good + ", {'id': {}}]", ""))).contains("object 2, column id");
        assertThat(sql.fails("22P04", copy("[\n" + good + ",\n", ""))).contains("line 3", "not valid");
        assertThat(sql.fails("23502", copy(good + "\n{}", ""))).contains("line 2, column id");
        assertThat(sql.fails("22P04", copy("id,day\n1,\n", ""))).contains("is not JSON");
        for (String bad : List.of("{'id': 2, 'id': 3}", "{'id': 2} x", "{'id': 2", "[1]", "{'id': 2,\n'day': null}")) {
            assertThat(sql.fails("22P04", copy(good + "\n" + bad, ""))).contains("line 2");
        }
        sql.fails("22021", copy(good + "\n{'id': 2, 'full_name': '\\ud800'}", ""));
        sql.fails("54000", copy(good + "\n{'id': 2, 'deep': " + "[".repeat(5000), ""));
        Path western = Files.writeString(
                folder.resolve("w.jsonl"),
                (good + "\n{'id': 2, 'full_name': 'Zoë B'}").replace('\'', '"'),
                StandardCharsets.ISO_8859_1);
        assertThat(sql.fails("22021", "COPY t FROM '%s'".formatted(western))).contains("line 2", "ENCODING");
        assertThat(sql.rows("SELECT full_name FROM read_json('%s', encoding = 'windows-1252')".formatted(western)))
                .containsExactly("a", "Zoë B");
    }

    /** A line like the one before takes a quicker way, unless it begins with a space. */
    @Test
    void readsAlikeLinesAsItReadsAnyOther() throws Exception {
        List<String> pieces = List.of(
                "1",
                "0",
                "-",
                ".",
                "5",
                "123456789",
                "e",
                "'",
                "'a'",
                "é",
                "\\",
                "null",
                "true",
                " ",
                "\t",
                ",",
                "}",
                "{");
        Random random = new Random(19);
        List<String> lines = new ArrayList<>();
        for (int line = 0; line < 4000; line++) {
            String value = random.ints(1 + random.nextInt(3), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            lines.add("{'id':7,'full_name':'a','day':null}");
            lines.add(
                    random.nextBoolean()
                            ? "{'id':%s,'full_name':'b'}".formatted(value)
                            : "{'id': 8, 'full_name': %s}".formatted(value));
        }
        String rejects = "(REJECTS '%s/bad.csv')".formatted(folder);
        assertThat(load(String.join("\n", lines), rejects))
                .hasSizeBetween(4100, 7900)
                .isEqualTo(load(String.join("\n ", lines), rejects));
    }

    @Test
    void loadsArraysIntoArrays() throws Exception {
        sql.run(
                "CREATE TABLE lists (words TEXT[], numbers INTEGER[])",
                "COPY lists FROM '%s'".formatted(file("{'words': ['a \\\\', 'NULL', null], 'numbers': [1, -2]}")));
        assertThat(sql.rows("SELECT words[1], words[2], words[3] IS NULL, numbers[2] FROM lists"))
                .containsExactly("a \\|NULL|true|-2");
    }

    @Test
    void setsBadLinesAside() throws Exception {
        Path bad = folder.resolve("bad.csv");
        assertThat(load(
                        "{'id': 0, 'full_name': 'cut\n{'id': 1, 'full_name': 'a', 'day': null}\n{'id': 2, 'day': 'never'}\n7\n{'id': 3}\n",
                        "(REJECTS '%s')".formatted(bad)))
                .containsExactly("1|a|null", "3|null|null");
        assertThat(sql.rows("SELECT line FROM read_csv('%s')".formatted(bad))).containsExactly("1", "3", "4");
    }

    @Test
    void readsBackWhatItWrites() throws Exception {
        sql.run(
                "CREATE TABLE many (n BIGINT, s VARCHAR, d DECIMAL(20, 2), x DOUBLE, b VARBINARY, z TIMESTAMPTZ, j JSON, ok BOOLEAN)",
                "CREATE TABLE back (n BIGINT, s VARCHAR, d DECIMAL(20, 2), x DOUBLE, b VARBINARY, z TIMESTAMPTZ, j JSON, ok BOOLEAN)",
                "INSERT INTO many VALUES (0, '\"\\😀\n', -0.5, 'NaN', '\\x00ff', 'infinity', NULL, true)",
                "COPY many (j) FROM '%s'".formatted(file("{'j': {'a':[1.50]}}")),
                "INSERT INTO many (n, s, x, z) SELECT n, '', n / 7e0, '2024-01-31 10:00:00.5+02' FROM generate_series(1, 20000) AS s (n)");
        for (String target : List.of("'%s/a.jsonl'", "'%s/b.json.gz' (ARRAY)")) {
            String name = target.formatted(folder);
            sql.run("COPY many TO " + name, "TRUNCATE back", "COPY back FROM " + name.replace("(ARRAY)", ""));
            String all = "SELECT n, s, d, x, CAST(b AS VARCHAR), z, j, ok FROM ";
            assertThat(sql.rows(all + "back")).hasSize(20_002).isEqualTo(sql.rows(all + "many"));
        }
    }
}
