package dev.asterism.compat.files;

import static dev.asterism.compat.files.FileRoundTripTest.asterism;
import static dev.asterism.compat.files.FileRoundTripTest.rows;
import static dev.asterism.compat.files.FileRoundTripTest.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.benchmarks.engine.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nested columns, statistics and files that differ, with files that DuckDB or Asterism writes. */
class ParquetTest {
    @TempDir
    Path folder;

    private String name(String file) {
        return "'" + folder + "/" + file + "'";
    }

    private String read(String file) {
        return "read_parquet(" + name(file) + ")";
    }

    @ParameterizedTest
    @ValueSource(strings = {"V1", "V2"})
    void nestedValuesAreWhatDuckDbMakesOfThem(String version) throws SQLException {
        try (Connection ours = asterism();
                Connection duck = DuckDb.inMemory()) {
            run(
                    duck,
                    """
                    CREATE TABLE t AS SELECT n,
                      CASE WHEN n % 7 > 0 THEN {'b': 'é"' || n, 'a': CASE WHEN n % 2 = 0 THEN {'d': DATE '2024-01-31', 't': true} END} END AS struct,
                      [CASE WHEN x <> 1 THEN [{'y': y, 'z': range(y)} for y in range(x)] END for x in range(n % 4)] AS deep,
                      map(['k' || x for x in range(n % 3)], [range(x) for x in range(n % 3)]) AS map
                    FROM range(5000) r(n)""",
                    "COPY t TO " + name("a") + " (FORMAT parquet, ROW_GROUP_SIZE 4096, PARQUET_VERSION " + version
                            + ")");
            String query = "SELECT n, to_json(struct), to_json(deep), to_json(map) FROM ";
            assertThat(rows(ours, query + read("a"))).isEqualTo(rows(duck, query + "t"));
        }
    }

    @Test
    void theNewerTypesComeBackEqualOrAreRefusedByName() throws SQLException {
        try (Connection ours = asterism()) {
            String columns = " (n NUMERIC, j JSON, b JSONB)";
            run(
                    ours,
                    "CREATE TABLE t" + columns,
                    "CREATE TABLE back" + columns,
                    """
                    INSERT INTO t VALUES (1.5, '{"b": 1,  "a": [2]}', '{"b": 1, "a": null}'), (NULL, NULL, NULL),
                      (-0.000000000000000000000001, '"x"', '3.10')""",
                    "COPY t TO " + name("a.parquet"),
                    "COPY back FROM " + name("a.parquet"));
            assertThat(rows(ours, "SELECT j, b FROM back")).isEqualTo(rows(ours, "SELECT j, b FROM t"));
            assertThat(rows(ours, "SELECT count(*) FROM back JOIN t USING (n)")).hasToString("[[2]]");
            for (String value : List.of("CAST('NaN' AS NUMERIC)", "CAST('1e40' AS NUMERIC)")) {
                assertThatThrownBy(() -> run(ours, "COPY (SELECT " + value + " AS odd) TO " + name("b.parquet")))
                        .hasMessageContaining("column \"odd\"")
                        .hasMessageContaining("cast it");
            }
        }
    }

    @Test
    void listsAreArraysAndComeBackEqual() throws SQLException {
        try (Connection ours = asterism();
                Connection duck = DuckDb.inMemory()) {
            run(duck, """
                    CREATE TABLE t AS SELECT CASE WHEN n % 5 > 0 THEN [CASE WHEN x % 3 > 0 THEN x * n END for x in range(n % 40)] END AS numbers,
                      ['a,' || n, NULL, ''] AS texts, [DATE '2024-01-31'] AS days, [1.5::DECIMAL(30,2)] AS amounts FROM range(3000) r(n)""", "COPY t TO " + name("a.parquet"));
            assertThat(rows(ours, "SELECT * FROM " + read("a.parquet") + " LIMIT 1 OFFSET 3"))
                    .hasToString("[[{NULL,3,6}, {\"a,3\",NULL,\"\"}, {2024-01-31}, {1.50}]]");
            run(ours, "COPY (SELECT * FROM " + read("a.parquet") + ") TO " + name("b.parquet"));
            run(ours, "CREATE TABLE t (numbers SMALLINT[], days JSON)");
            assertThatThrownBy(() -> run(ours, "COPY t FROM " + name("a.parquet")))
                    .hasMessageContaining("column numbers");
            run(ours, "CREATE TABLE u (numbers INTEGER[], days JSON)", "COPY u FROM " + name("a.parquet"));
            assertThat(rows(ours, "SELECT numbers[3], days ->> 0 FROM u LIMIT 1 OFFSET 3"))
                    .hasToString("[[6, 2024-01-31]]");
            assertThat(rows(duck, "FROM " + read("b.parquet"))).isEqualTo(rows(duck, "FROM t"));
            assertThat(rows(ours, "SELECT * FROM " + read("b.parquet")))
                    .isEqualTo(rows(ours, "SELECT * FROM " + read("a.parquet")));
        }
    }

    @Test
    void rowGroupsThatCannotMatchAreNotRead() throws SQLException, IOException {
        Path file = folder.resolve("a.parquet");
        try (Connection ours = asterism();
                Connection duck = DuckDb.inMemory()) {
            run(duck, """
                    COPY (SELECT n, 'k' || (10000 + n) AS s, DATE '2000-01-01' + n::INTEGER AS d, (n - 9000)::DECIMAL(30,2) AS m,
                      CASE WHEN n > 2047 THEN n END AS late FROM range(6000) r(n)) TO '%s' (ROW_GROUP_SIZE 2048)""".formatted(file));
            byte[] bytes = Files.readAllBytes(file);
            Arrays.fill(bytes, 4, 40, (byte) 0xFF);
            Files.write(file, bytes);
            String query = "SELECT count(n) FROM " + read("a.parquet") + " WHERE ";
            for (String condition : List.of(
                    "n = 5000",
                    "n = 3000",
                    "5998.5 < n",
                    "n IN (-1, 2048)",
                    "s = 'k12048'",
                    "m BETWEEN -4000 AND -3999.5",
                    "d = TIMESTAMP '2010-01-01 00:00:00'",
                    "late IS NOT NULL AND n % 6000 = 2048",
                    "n < 0 OR late = 4000")) {
                assertThat(rows(ours, query + condition)).as(condition).hasToString("[[1]]");
            }
            try (PreparedStatement prepared = ours.prepareStatement(query + "n >= ?")) {
                prepared.setInt(1, 2048);
                assertThat(prepared.execute()).isTrue();
                prepared.setInt(1, 2047);
                assertThatThrownBy(() -> prepared.executeQuery().next()).hasMessageContaining("damaged");
            }
        }
    }

    @Test
    @Tag("long")
    void skippingChangesNoAnswer() throws SQLException {
        Map<String, List<String>> values = Map.of(
                "INTEGER", List.of("-2147483648", "-1", "0", "7"),
                "DOUBLE", List.of("'-Infinity'", "'-0'", "0", "1.5", "'NaN'"),
                "DECIMAL(30,2)", List.of("-99999999999999999999.5", "-1", "0.01", "5"),
                "VARCHAR", List.of("''", "'a'", "'a '", "'é'", "'z" + "😀".repeat(90) + "'"),
                "DATE", List.of("'-infinity'", "'1500-01-01'", "'2024-01-31'", "'infinity'"),
                "UUID", List.of("'00000000-0000-0000-0000-000000000001'", "'ffffffff-0000-0000-0000-000000000000'"),
                "BOOLEAN", List.of("false", "true"));
        try (Connection ours = asterism();
                Connection duck = DuckDb.inMemory()) {
            for (Map.Entry<String, List<String>> type : values.entrySet()) {
                List<String> typed = Stream.concat(type.getValue().stream(), Stream.of("NULL"))
                        .map(value -> "CAST(" + value + " AS " + type.getKey() + ")")
                        .toList();
                String prefix = type.getKey().substring(0, 3);
                for (int i = 0; i < 2 * typed.size(); i++) {
                    run(
                            i % 2 == 0 ? ours : duck,
                            "COPY (SELECT %s AS v UNION ALL SELECT %s) TO %s"
                                    .formatted(
                                            typed.get(i / 2),
                                            typed.get((i / 2 + i / 3) % typed.size()),
                                            name(prefix + i + ".parquet")));
                }
                run(ours, "CREATE TABLE t AS SELECT * FROM " + read(prefix + "*"));
                for (String value : typed) {
                    for (String test : List.of("=", "<>", "<", "<=", ">", ">=", "IS NOT DISTINCT FROM")) {
                        String where = " WHERE v " + test + " " + value;
                        assertThat(rows(ours, "SELECT v FROM " + read(prefix + "*") + where))
                                .as(where)
                                .isEqualTo(rows(ours, "SELECT v FROM t" + where));
                    }
                }
                run(ours, "DROP TABLE t");
            }
        }
    }

    @Test
    void copyCastsEachFileByItself() throws SQLException {
        try (Connection ours = asterism()) {
            run(
                    ours,
                    "COPY (SELECT 1 AS n, NULL AS d) TO " + name("1.parquet"),
                    "COPY (SELECT '2024-01-31' AS d, 2.0 AS n) TO " + name("2.parquet"),
                    "CREATE TABLE t (n SMALLINT, d DATE)",
                    "COPY t FROM " + name("*"));
            assertThat(rows(ours, "SELECT * FROM t")).hasToString("[[1, null], [2, 2024-01-31]]");
            assertThatThrownBy(() -> rows(ours, "SELECT n FROM " + read("*"))).hasMessageContaining("UNION_BY_NAME");
            run(ours, "COPY (SELECT 3 AS n, 4 AS d) TO " + name("3.parquet"));
            assertThatThrownBy(() -> run(ours, "COPY t FROM " + name("*")))
                    .hasMessageContaining("3.parquet, row 1, column d: cannot cast");
        }
    }
}
