package dev.asterism.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Folders of files, the columns that their names give, and files with different columns. */
class FolderTest {
    @TempDir
    Path folder;

    private String name(String relative) {
        return "'" + folder + "/" + relative + "'";
    }

    private Path write(String name, String content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), content);
    }

    private List<String> tree() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }

    private static void execute(Session session, String sql) throws SQLException {
        session.execute(sql, List.of(), ExecutionOptions.defaults()).close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json", "parquet"})
    void partitionsComeBackWithAnyTextAndInTheirOrder(String format) throws Exception {
        try (Sql sql = Sql.open("mem:")) {
            sql.run(
                    "CREATE TABLE t (n INTEGER, k VARCHAR, yr SMALLINT NOT NULL, note VARCHAR)",
                    """
                    INSERT INTO t SELECT n, k, 2023 + n % 2, 'row ' || n FROM generate_series(1, 4) g(n), (VALUES ('../../up'), ('a=b/c'),
                      (''), (NULL), ('NULL'), ('__HIVE_DEFAULT_PARTITION__'), ('100%25 + é😀'), ('..'), ('*\\$1')) v(k)""",
                    "COPY (SELECT * FROM t ORDER BY n DESC) TO " + name("out") + " (FORMAT " + format
                            + ", PARTITION_BY (yr, k))",
                    "CREATE TABLE back (n INTEGER, k VARCHAR, yr SMALLINT NOT NULL, note VARCHAR)",
                    "COPY back FROM " + name("out"));
            assertThat(tree()).hasSize(18).allMatch(file -> file.matches("out/yr=202[34]/k=[^/]*/data_0\\." + format));
            String sorted = "SELECT n, k, k IS NULL, yr, note FROM %s ORDER BY 1, 2";
            String read = "read_" + format + "(" + name("out") + ")";
            assertThat(sql.rows(sorted.formatted("back"))).isEqualTo(sql.rows(sorted.formatted("t")));
            assertThat(sql.rows(sorted.formatted(read))).isEqualTo(sql.rows(sorted.formatted("t")));
            assertThat(sql.rows("SELECT * FROM " + read + " WHERE yr + 1 = 2025 AND k = '..'"))
                    .containsExactly("3|row 3|2024|..", "1|row 1|2024|..");
        }
    }

    @Test
    void aFolderStandsForItsDataFiles() throws Exception {
        write("in/yr=2023/part-0.csv", "1,5\n2,6\n");
        write("in/yr=2024/part-0.csv", "");
        write("in/yr=2024/_late.csv", "3,7\n");
        write("in/yr=__HIVE_DEFAULT_PARTITION__/000000_0", "4,8\n");
        for (String other : List.of("_SUCCESS", "._SUCCESS.crc", "README.md", "_temporary/0/part-0.csv")) {
            write("in/" + other, "9,9\n");
        }
        try (Sql sql = Sql.open("mem:")) {
            List<String> rows = sql.rows("VALUES (1, 5, 2023), (2, 6, 2023), (3, 7, 2024), (4, 8, NULL)");
            assertThat(sql.rows("SELECT * FROM read_csv(" + name("in") + ")")).isEqualTo(rows);
            sql.run("CREATE TABLE t (a INTEGER, yr INTEGER, b INTEGER)", "COPY t FROM " + name("in/"));
            assertThat(sql.rows("SELECT a, b, yr FROM t")).isEqualTo(rows);
            assertThat(sql.rows("SELECT * FROM read_csv(" + name("in/yr=2023/*")
                            + ", hive_partitioning = false, filename = true)"))
                    .startsWith("1|5|" + folder + "/in/yr=2023/part-0.csv");
            write("in/stray.csv", "5,9\n");
            assertThat(sql.fails("22P04", "COPY t FROM " + name("in"))).contains("stray.csv", "UNION_BY_NAME");
            write("in/other.parquet", "");
            assertThat(sql.fails("22P04", "COPY t FROM " + name("in"))).contains("give FORMAT");
            write("in/_delta_log/0.json", "{}");
            assertThat(sql.fails("0A000", "COPY t FROM " + name("in"))).contains("Delta");
        }
    }

    @Test
    void aPartitionOfJsonMayLackAKey() throws Exception {
        write("in/k=1/a.json", "{\"a\": 1}\n");
        write("in/k=2/a.json", "{\"a\": 2, \"b\": 3}\n");
        try (Sql sql = Sql.open("mem:")) {
            sql.run("CREATE TABLE t (a INTEGER, b INTEGER, k INTEGER)", "COPY t FROM " + name("in"));
            List<String> rows = sql.rows("VALUES (1, NULL, 1), (2, 3, 2)");
            assertThat(sql.rows("SELECT * FROM t")).isEqualTo(rows);
            assertThat(sql.rows("SELECT * FROM read_json(" + name("in") + ")")).isEqualTo(rows);
        }
    }

    @Test
    void aFilesOwnColumnCountsBeforeItsFolder() throws Exception {
        write("in/dt=2024-01-01/shop=007/a.csv", "n,dt\n1,2024-01-05\n");
        try (Sql sql = Sql.open("mem:")) {
            sql.run(
                    "CREATE TABLE t (n INTEGER, dt DATE, shop VARCHAR, origin VARCHAR)",
                    "COPY t FROM " + name("in") + " (FILENAME 'origin')");
            assertThat(sql.rows("SELECT n, dt, shop, origin LIKE '%/a.csv' FROM t"))
                    .containsExactly("1|2024-01-05|007|true");
            assertThat(sql.rows("SELECT * FROM read_csv(" + name("in") + ")")).containsExactly("1|2024-01-05|007");
            sql.fails("22023", "SELECT * FROM read_csv(" + name("in") + ", filename = 'n')");
            sql.run("CREATE TABLE u (n INTEGER, dt DATE, shop BOOLEAN)");
            assertThat(sql.fails("22P02", "COPY u FROM " + name("in"))).contains("shop=007", "column shop");
        }
    }

    @Test
    void aConditionOnPartitionsLeavesOtherFilesUnopened() throws Exception {
        try (Sql sql = Sql.open("mem:")) {
            sql.run("COPY (SELECT n, 2020 + n AS yr FROM generate_series(1, 3) g(n)) TO " + name("out.parquet")
                    + " (PARTITION_BY yr)");
            write("out.parquet/yr=2023/data_0.parquet", "no longer Parquet");
            String from = "SELECT n FROM read_parquet(" + name("out.parquet") + ") WHERE ";
            assertThat(sql.rows(from + "yr = 2022")).containsExactly("2");
            assertThat(sql.rows(from + "yr = 2021")).containsExactly("1");
            assertThat(sql.rows(from + "yr < ? AND n > 0", 2023)).containsExactly("1", "2");
            assertThat(sql.rows(from + "(yr % 2 = 0 AND n = 2) OR yr IN (2021, 1999)"))
                    .containsExactly("1", "2");
            sql.fails("22P04", from + "yr = 2022 OR n = 3");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json", "parquet"})
    void unionByNameJoinsDifferentColumnsAndTypes(String format) throws Exception {
        String options = " (FORMAT " + format + (format.equals("csv") ? ", HEADER)" : ")");
        try (Sql sql = Sql.open("mem:")) {
            sql.run(
                    "COPY (SELECT 1 AS a, 7 AS code, CAST(NULL AS VARCHAR) AS dt) TO " + name("1") + options,
                    "COPY (SELECT DATE '2024-01-31' AS dt, 3000000000 AS \"A\", 'x' AS code, true AS extra) TO "
                            + name("2") + options,
                    "CREATE TABLE t (a BIGINT, code VARCHAR, dt DATE, extra BOOLEAN)");
            String read = "SELECT * FROM read_" + format + "(" + name("*");
            // Objects of JSON need not have the same keys.
            if (!format.equals("json")) {
                assertThat(sql.fails("22P04", read + ")")).contains("other columns");
            }
            List<String> rows = sql.rows("VALUES (1, '7', NULL, NULL), (3000000000, 'x', DATE '2024-01-31', true)");
            assertThat(sql.rows(read + ", union_by_name = true)")).isEqualTo(rows);
            assertThat(sql.rows(read + ", union_by_name = true) WHERE dt + 1 > DATE '2024-01-31' AND extra"))
                    .hasSize(1);
            sql.run("COPY t FROM " + name("*") + " (UNION_BY_NAME)");
            assertThat(sql.rows("SELECT * FROM t")).isEqualTo(rows);
        }
    }

    @Test
    void aFolderThatACrashLeftAsideComesBack() throws Exception {
        String copy = "COPY (SELECT %d AS v, 1 AS k) TO %s (PARTITION_BY k%s)";
        Path aside = folder.resolve(".asterism-replaced-out");
        try (Sql sql = Sql.open("mem:")) {
            sql.run(copy.formatted(5, name("out"), ""));
            for (String read : List.of("out", "out/*/*.csv")) {
                Files.move(folder.resolve("out"), aside);
                assertThat(sql.rows("SELECT v FROM read_csv(%s)".formatted(name(read))))
                        .containsExactly("5");
            }
            Files.move(folder.resolve("out"), aside);
            sql.fails("58P02", copy.formatted(6, name("out"), ""));
            write(".asterism-replaced-out/k=1/data_0.csv", "v\n4\n");
            sql.run(copy.formatted(7, name("out"), ", OVERWRITE"));
            assertThat(folder.toFile().list()).containsExactly("out");
            assertThat(sql.fails("42601", "SELECT * FROM read_csv(%s, merged = true)".formatted(name("out"))))
                    .contains("DELIMITER", "UNION_BY_NAME", "FILENAME", "HIVE_PARTITIONING");
        }
    }

    @Test
    void aFolderIsWrittenWholeAndReplacesOnlyAnExport() throws Exception {
        String copy =
                "COPY (SELECT 1 / (%d - n) AS v, n %% 2 AS k FROM generate_series(1, %d) g(n)) TO %s (PARTITION_BY (%s)%s)";
        try (Sql sql = Sql.open("mem:")) {
            sql.run(copy.formatted(9, 2, name("out"), "k", ""));
            sql.fails("58P02", copy.formatted(9, 1, name("out"), "k", ""));
            sql.fails("22012", copy.formatted(3, 4, name("out"), "k", ", OVERWRITE"));
            sql.fails("42703", copy.formatted(9, 1, name("new"), "none", ""));
            sql.fails("22023", copy.formatted(9, 1, name("new"), "k, v", ""));
            sql.fails("42601", copy.formatted(9, 0, name("new"), "k", ", NO_SUCH"));
            sql.fails(
                    "58030",
                    "COPY (VALUES (1, 'a'), (2, repeat('x', 300))) TO " + name("new") + " (PARTITION_BY column2)");
            assertThat(tree()).containsExactly("out/k=0/data_0.csv", "out/k=1/data_0.csv");
            sql.run(copy.formatted(9, 1, name("out"), "k", ", OVERWRITE, COMPRESSION gzip"));
            write("out/thesis.txt", "mine");
            assertThat(sql.fails("58P02", copy.formatted(9, 2, name("out"), "k", ", OVERWRITE")))
                    .contains("thesis.txt");
            assertThat(tree()).containsExactly("out/k=1/data_0.csv.gz", "out/thesis.txt");
            assertThat(folder.toFile().list()).containsExactly("out");
        }
    }

    @Test
    void aRestrictedDatabaseKeepsFoldersInside() throws Exception {
        Path secret = write("outside/k=1/a.csv", "a\n2\n");
        Path allowed = Files.createDirectories(folder.resolve("allowed/linked/k=1"))
                .getParent()
                .getParent();
        Files.createSymbolicLink(allowed.resolve("away"), folder.resolve("outside"));
        Files.createSymbolicLink(allowed.resolve("linked/k=1/a.csv"), secret);
        try (Database database = Database.open(allowed.resolve("db"), Map.of())) {
            database.restrictFiles(List.of(allowed));
            Session session = database.openSession(Map.of());
            String copy = "COPY (SELECT 1 AS a, 1 AS k) TO '%s' (PARTITION_BY k, OVERWRITE)";
            for (String name : List.of("../outside", "away", "linked", "db", folder.toString())) {
                Sql.fails("42501", () -> execute(session, "SELECT * FROM read_csv('" + name + "')"));
            }
            for (String name : List.of("../outside", "../new", "away", "away/new", ".", "db/MANIFEST")) {
                Sql.fails("42501", () -> execute(session, copy.formatted(name)));
            }
            execute(session, copy.formatted("linked"));
            assertThat(allowed.resolve("linked/k=1/data_0.csv")).hasContent("a\n1\n");
            assertThat(secret).hasContent("a\n2\n");
        }
    }
}
