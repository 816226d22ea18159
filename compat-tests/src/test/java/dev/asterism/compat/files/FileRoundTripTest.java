package dev.asterism.compat.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that go from Asterism to itself and to DuckDB, and from DuckDB to Asterism. */
class FileRoundTripTest {
    private static final String COLUMNS = """
            b BOOLEAN, i1 TINYINT, i2 SMALLINT, i4 INTEGER, i8 BIGINT, f4 REAL, f8 DOUBLE, d4 DECIMAL(9,3), d8 DECIMAL(18,2),
            d16 DECIMAL(38,10), c CHAR(1), s VARCHAR, bin VARBINARY, d DATE, t TIME, ts TIMESTAMP, tz TIMESTAMP WITH TIME ZONE, u UUID""";
    private static final String ROWS = """
            (true, -128, -32768, -2147483648, '-9223372036854775808', '-3.4028235e38', '4.9e-324', -999999.999, -9999999999999999.99,
             '-9999999999999999999999999999.9999999999', 'é', 'a,"b";
            c', '\\x00', '0001-01-01', '00:00:00', '0001-01-01 00:00:00', '1969-12-31 23:59:59.999999+00', '00000000-0000-0000-0000-000000000000'),
            (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
            (false, 127, 32767, 2147483647, 9223372036854775807, 'NaN', '-Infinity', 1.234, 0.01, '9999999999999999999999999999.9999999999',
             'x', '', '', '9999-12-31', '23:59:59.999999', '9999-12-31 23:59:59.999999', '2024-06-01 12:00:00+05:30', 'ffffffff-0000-4000-8000-0123456789ab'),
            (false, 0, 0, 0, 0, 0.1, 0.1, 0, 0, -1, ',', ' 😀 ', 'ab', '1582-10-05', '12:00:00', '1970-01-01 00:00:00', '2024-01-01 00:00:00+00', NULL)""";
    /** Enough rows for several pages and row groups, with columns that suit each encoding. */
    private static final String MANY = """
            SELECT CAST(n AS BIGINT) AS id, CAST(n % 1000 - 500 AS INTEGER) AS small, CASE WHEN n % 7 > 0 THEN 'row ' || n END AS label,
              CASE WHEN n > 40000 THEN 'kind ' || n % 5 END AS kind, CAST(n AS DOUBLE) / 8 AS part, n % 3 = 0 AS third
            FROM generate_series(1, 140000) AS g(n)""";

    private static final String DIGEST = """
            SELECT count(*), sum(id * small), count(label), sum(length(label) * id), max(label), count(kind), min(kind), sum(part),
              sum(CASE WHEN third THEN id END) FROM\s""";

    @TempDir
    Path folder;

    static void run(Connection connection, String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    static List<List<String>> rows(Connection connection, String query) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    String text = result.getString(column);
                    row.add(result.getObject(column) instanceof Double number ? number.toString() : text);
                }
                rows.add(row);
            }
        }
        return rows;
    }

    static Connection asterism() throws SQLException {
        return DriverManager.getConnection("jdbc:asterism:mem:?time_zone=Europe/Berlin");
    }

    @Test
    void everyTypeSurvivesBothFormatsAndBothEngines() throws SQLException {
        try (Connection ours = asterism();
                Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
            for (Connection each : List.of(ours, duck)) {
                run(
                        each,
                        "CREATE TABLE t (" + COLUMNS + ")",
                        "CREATE TABLE back (" + COLUMNS + ")",
                        "INSERT INTO t VALUES " + ROWS);
            }
            for (String name : List.of("t.csv", "t.tsv.gz", "t.csv.zst", "t.parquet")) {
                Path file = folder.resolve(name);
                run(ours, "COPY t TO '" + file + "'", "TRUNCATE back", "COPY back FROM '" + file + "'");
                assertThat(rows(ours, "SELECT * FROM back")).as(name).isEqualTo(rows(ours, "SELECT * FROM t"));
                // DuckDB takes empty quotes for NULL in every column.
                String options = name.endsWith("parquet") ? "" : " (HEADER true)";
                run(duck, "TRUNCATE back", "COPY back FROM '" + file + "'" + options);
                String expected = options.isEmpty()
                        ? "t"
                        : "(SELECT * REPLACE (nullif(s, '') AS s, nullif(bin, '') AS bin) FROM t)";
                assertThat(rows(duck, "SELECT * FROM back"))
                        .as(name)
                        .isEqualTo(rows(duck, "SELECT * FROM " + expected));
            }
            for (String name : List.of("duck.csv", "duck.parquet")) {
                Path file = folder.resolve(name);
                String options = name.endsWith("csv") ? " (KEEP_BLANK_ROWS)" : "";
                run(duck, "COPY t TO '" + file + "'");
                run(ours, "TRUNCATE back", "COPY back FROM '" + file + "'" + options);
                assertThat(rows(ours, "SELECT * FROM back")).as(name).isEqualTo(rows(ours, "SELECT * FROM t"));
            }
        }
    }

    @Test
    @Tag("long")
    void largeParquetFilesAgreeInEveryCodecAndVersion() throws SQLException {
        try (Connection ours = asterism();
                Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
            run(ours, "CREATE TABLE t AS " + MANY);
            run(duck, "CREATE TABLE t AS " + MANY);
            List<List<String>> expected = rows(ours, DIGEST + "t");
            Path file = folder.resolve("many.parquet");
            String read = DIGEST + "read_parquet('" + file + "')";
            for (String codec : List.of("snappy", "zstd", "gzip", "lz4_raw", "uncompressed")) {
                run(ours, "COPY t TO '" + file + "' (COMPRESSION " + codec + ")");
                assertThat(rows(ours, read)).as(codec).isEqualTo(expected);
                assertThat(rows(duck, read)).as(codec).isEqualTo(expected);
            }
            assertThat(rows(
                            duck,
                            "SELECT label FROM read_parquet('" + file + "') WHERE id = 139999 AND kind = 'kind 4'"))
                    .hasToString("[[row 139999]]");
            for (String options : List.of(
                    "COMPRESSION brotli",
                    "COMPRESSION lz4_raw",
                    "COMPRESSION zstd, PARQUET_VERSION V2, ROW_GROUP_SIZE 30000")) {
                run(duck, "COPY t TO '" + file + "' (" + options + ")");
                assertThat(rows(ours, read)).as(options).isEqualTo(expected);
            }
        }
    }

    @Test
    void typesThatOnlyOthersWriteAreWidenedOrRefusedByName() throws SQLException {
        Path file = folder.resolve("other.parquet");
        try (Connection ours = asterism();
                Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
            run(duck, """
                    COPY (SELECT 255::UTINYINT a, 4294967295::UINTEGER b, 18446744073709551615::UBIGINT c,
                      '1969-12-31 23:59:59.5'::TIMESTAMP_MS d, '2024-01-01 00:00:00.123456789'::TIMESTAMP_NS e, INTERVAL 14 MONTHS f) TO '%s'""".formatted(file));
            assertThat(rows(ours, "SELECT * FROM read_parquet('" + file + "')"))
                    .hasToString(
                            "[[255, 4294967295, 18446744073709551615, 1969-12-31 23:59:59.5, 2024-01-01 00:00:00.123456, 1 year 2 mons]]");
            run(duck, "COPY (SELECT 1::VARIANT AS deep, 7 AS id) TO '" + file + "'");
            assertThatThrownBy(() -> rows(ours, "SELECT * FROM read_parquet('" + file + "')"))
                    .hasMessageContaining("column \"deep\"")
                    .hasMessageContaining("not supported");
            assertThat(rows(ours, "SELECT id FROM read_parquet('" + file + "')"))
                    .hasToString("[[7]]");
            run(ours, "CREATE TABLE flat (id TINYINT)", "COPY flat FROM '" + file + "'");
            assertThat(rows(ours, "SELECT * FROM flat")).hasToString("[[7]]");
        }
    }

    @Test
    void anyTextComesBackUnchanged() throws SQLException {
        List<String> pieces = List.of(
                "a", "é", ",", ";", "\t", "|", "\"", "'", "\\", " ", "\n", "\r", "NULL", "\\N", "NA", "=", "\uFEFF",
                "sep=", "7", "x");
        Random random = new Random(5);
        Path file = folder.resolve("text.csv");
        try (Connection ours = asterism()) {
            run(ours, "CREATE TABLE t (x VARCHAR, y VARCHAR)", "CREATE TABLE back (x VARCHAR, y VARCHAR)");
            for (int round = 0; round < 300; round++) {
                run(ours, "TRUNCATE t, back");
                try (PreparedStatement insert = ours.prepareStatement("INSERT INTO t VALUES (?, ?)")) {
                    for (int row = random.nextInt(4); row >= 0; row--) {
                        for (int column = 1; column <= 2; column++) {
                            insert.setString(
                                    column,
                                    column == 2 && random.nextInt(4) == 0
                                            ? null
                                            : random.ints(random.nextInt(4), 0, pieces.size())
                                                    .mapToObj(pieces::get)
                                                    .collect(Collectors.joining()));
                        }
                        insert.execute();
                    }
                }
                String columns = round % 3 == 0 ? "y" : "x, y";
                run(
                        ours,
                        "COPY t (" + columns + ") TO '" + file + "'",
                        "COPY back (" + columns + ") FROM '" + file + "'");
                List<List<String>> written = rows(ours, "SELECT " + columns + " FROM t");
                assertThat(rows(ours, "SELECT " + columns + " FROM back")).isEqualTo(written);
                assertThat(rows(ours, "SELECT * FROM read_csv('" + file + "', all_varchar = true, header = true)"))
                        .isEqualTo(written);
            }
        }
    }

    @Test
    void aDamagedParquetFileEndsInRowsOrAClearError() throws IOException, SQLException {
        Path file = folder.resolve("damaged.parquet");
        Random random = new Random(9);
        try (Connection ours = asterism();
                Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
            List<byte[]> originals = new ArrayList<>();
            run(ours, "CREATE TABLE t (" + COLUMNS + ")", "INSERT INTO t VALUES " + ROWS, "COPY t TO '" + file + "'");
            originals.add(Files.readAllBytes(file));
            run(duck, "CREATE TABLE t (" + COLUMNS + ")", "INSERT INTO t VALUES " + ROWS);
            for (String codec :
                    List.of("uncompressed", "uncompressed, PARQUET_VERSION V2", "snappy", "zstd", "brotli")) {
                for (String rows : List.of(
                        "FROM t",
                        MANY.replace("140000", "200").replace("40000", "40"),
                        "SELECT [i4, 1], {'s': [s], 'm': MAP {'k': d}} FROM t")) {
                    run(duck, "COPY (" + rows + ") TO '" + file + "' (COMPRESSION " + codec + ")");
                    originals.add(Files.readAllBytes(file));
                }
            }
            for (int round = 0; round < Integer.getInteger("rounds", 1500); round++) {
                byte[] bytes = originals.get(round % originals.size()).clone();
                int at = random.nextInt(bytes.length - Integer.BYTES);
                if (round % 4 == 0) {
                    Arrays.fill(bytes, at, at + Integer.BYTES, (byte) 0xFF);
                } else {
                    bytes[at] = (byte) random.nextInt();
                }
                Files.delete(file);
                Files.write(file, round % 50 == 0 ? Arrays.copyOf(bytes, at) : bytes);
                try {
                    assertThat(rows(ours, "SELECT * FROM read_parquet('" + file + "')"))
                            .hasSizeLessThanOrEqualTo(200);
                } catch (SQLException failure) {
                    assertThat(failure.getSQLState() + " " + failure.getMessage())
                            .as("round %d", round)
                            .matches("(XX001|22...|0A000) .*damaged\\.parquet.*");
                }
            }
        }
    }
}
