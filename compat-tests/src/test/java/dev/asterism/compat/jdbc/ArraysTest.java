package dev.asterism.compat.jdbc;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.jdbc.error.SqlErrors;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Arrays as parameters and in results. */
class ArraysTest extends OnBothUrls {
    @Test
    void everyTypeOfElementComesBackAsItWasSent() throws SQLException {
        Map<String, Object[]> arrays = new LinkedHashMap<>();
        arrays.put("BOOLEAN", new Boolean[] {true, null, false});
        arrays.put("INTEGER", new Integer[] {Integer.MIN_VALUE, null, 7});
        arrays.put("BIGINT", new Long[] {Long.MAX_VALUE, -1L});
        arrays.put("REAL", new Float[] {0.1f, Float.NaN});
        arrays.put("DOUBLE", new Double[] {-0.0, 1e-300, Double.NEGATIVE_INFINITY});
        arrays.put("DECIMAL(30, 2)", new BigDecimal[] {new BigDecimal("-1234567890123456789012345.50"), null});
        arrays.put("NUMERIC", new BigDecimal[] {new BigDecimal("1.50"), BigDecimal.TEN});
        arrays.put("VARCHAR", new String[] {"", "NULL", null, " a,\"b\\ {}", "\0\1\uD83D\uDE00"});
        arrays.put("VARBINARY", new byte[][] {{0, 1, 2, -1}, {}});
        arrays.put("UUID", new UUID[] {new UUID(-1, 5), null});
        arrays.put("DATE", new LocalDate[] {LocalDate.of(-43, 3, 15), LocalDate.of(12345, 1, 1), LocalDate.MAX});
        arrays.put("TIME", new LocalTime[] {LocalTime.MIDNIGHT, LocalTime.of(23, 59, 59, 999_999_000)});
        arrays.put("TIMESTAMP", new LocalDateTime[] {LocalDateTime.of(2024, 3, 10, 2, 30, 0, 1000), LocalDateTime.MIN});
        arrays.put("TIMESTAMPTZ", new OffsetDateTime[] {OffsetDateTime.parse("1969-12-31T23:59:59.5Z"), null});
        for (Map.Entry<String, Object[]> array : arrays.entrySet()) {
            run(connection, "CREATE TABLE t (v " + array.getKey() + "[])");
            try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)")) {
                insert.setObject(1, array.getValue());
                insert.addBatch();
                insert.setArray(1, connection.createArrayOf(array.getKey(), array.getValue()));
                insert.addBatch();
                insert.executeBatch();
                insert.setArray(1, first("SELECT v FROM t").getArray(1));
                insert.executeUpdate();
            }
            ResultSet row = first("SELECT v, count(*) FROM t GROUP BY v");
            assertThat(row.getObject(1, array.getValue().getClass()))
                    .as(array.getKey())
                    .isEqualTo(array.getValue());
            assertThat(row.getInt(2)).as(array.getKey()).isEqualTo(3);
            run(connection, "DROP TABLE t");
        }
    }

    @Test
    void aResultsArrayIsAJdbcArray() throws SQLException {
        run(connection, "SET TIME ZONE 'Europe/Paris'");
        ResultSet row = first(
                "SELECT ARRAY[4, NULL, 6], NULL::int[], '{2024-01-02}'::date[], '{2024-01-02}'::timestamptz[], 1");
        Array numbers = (Array) row.getObject(1);
        assertThat(numbers.getArray()).isEqualTo(new Integer[] {4, null, 6});
        assertThat(numbers.getArray(2, 5)).isEqualTo(new Integer[] {null, 6});
        assertThat(numbers.getBaseType()).isEqualTo(Types.INTEGER);
        assertThat(rows(numbers.getResultSet(2, 2))).containsExactly("2|null", "3|6");
        assertThat(row.getString(1)).isEqualTo("{4,NULL,6}");
        assertThat(row.getArray(2)).isNull();
        assertThat(row.getArray(3).getArray()).isEqualTo(new java.sql.Date[] {java.sql.Date.valueOf("2024-01-02")});
        assertThat(row.getString(4)).isEqualTo("{\"2024-01-02 00:00:00+01\"}");
        assertFails(SqlErrors.CANNOT_CONVERT, () -> row.getArray(5));
        assertFails(SqlErrors.CANNOT_CONVERT, () -> row.getObject(1, int[].class));
        assertFails(SqlErrors.INVALID_ARGUMENT, () -> numbers.getArray(0, 1));
        numbers.free();
        assertFails(SqlErrors.INVALID_ARGUMENT, numbers::getArray);
    }

    @Test
    void metadataNamesTheElements() throws SQLException {
        run(connection, "CREATE TABLE t (ids BIGINT[], at TIMESTAMPTZ[])");
        assertThat(rows(connection.getMetaData().getColumns(null, null, "t", "%"), "DATA_TYPE", "TYPE_NAME"))
                .containsExactly(Types.ARRAY + "|BIGINT[]", Types.ARRAY + "|TIMESTAMP WITH TIME ZONE[]");
        PreparedStatement query = connection.prepareStatement("SELECT ids FROM t WHERE 'a' = ANY (?) AND ids @> ?");
        assertThat(query.getMetaData().getColumnTypeName(1)).isEqualTo("BIGINT[]");
        assertThat(query.getMetaData().getColumnClassName(1)).isEqualTo(Array.class.getName());
        assertThat(query.getParameterMetaData().getParameterTypeName(1)).isEqualTo("VARCHAR[]");
        assertThat(query.getParameterMetaData().getParameterTypeName(2)).isEqualTo("BIGINT[]");
    }

    @Test
    void aParameterOfAnyUsesAnIndexAndSkipsBlocks() throws SQLException {
        run(
                connection,
                "CREATE TABLE t (id INTEGER PRIMARY KEY, n INTEGER)",
                "INSERT INTO t SELECT i, i FROM generate_series(1, 50000) g (i)");
        for (Object wanted : List.of(
                new int[] {7, 49_999, 7},
                new Long[] {7L, null, 49_999L, 1L << 40},
                new Object[] {7L, 49_999},
                "{49999, 7}")) {

            for (String column : List.of("id", "n")) {
                String query = "SELECT n FROM t WHERE " + column + " = ANY (?)";
                assertThat(with(query, wanted)).containsExactly("7", "49999");
                assertThat(with("EXPLAIN ANALYZE " + query, wanted).toString())
                        .contains(column.equals("id") ? "ParameterizedLookupExec" : "blocks read=2 skipped=5");
            }
        }
        assertThat(with(
                        "SELECT n FROM t WHERE id = ANY (?)",
                        new BigDecimal[] {new BigDecimal("7.0"), new BigDecimal("8.5")}))
                .containsExactly("7");
        assertThat(with("SELECT n FROM t WHERE id = ANY (?)", new int[0])).isEmpty();
        assertThat(with("SELECT n FROM t WHERE id = ANY (?)", null)).isEmpty();
        assertThat(with("SELECT count(*) FROM t WHERE id <> ALL (?)", new int[] {1, 2}))
                .containsExactly("49998");
        assertThat(with(
                        "SELECT count(*) FROM t WHERE id = ANY (?)",
                        IntStream.range(0, 20_000).toArray()))
                .containsExactly("19999");
        assertThat(with("SELECT n FROM unnest(?) k JOIN t ON id = k ORDER BY 1", new long[] {10, 9}))
                .containsExactly("9", "10");
        assertFails("22P02", () -> with("SELECT n FROM t WHERE id = ANY (?)", "{a}"));
        assertFails("0A000", () -> with("SELECT ?", new int[][] {{1}}));
    }

    @Test
    void aCsvFileHoldsTheirText(@TempDir Path folder) throws SQLException {
        Connection local = DriverManager.getConnection("jdbc:asterism:mem:");
        try (local) {
            String file = folder.resolve("t.csv").toString();
            run(
                    local,
                    "CREATE TABLE t (id INTEGER, ns INTEGER[], ws TEXT[])",
                    "INSERT INTO t VALUES (1, '{1,NULL}', ARRAY['a \"b\"', '', 'x' || chr(160) || ' y']), (2, '{}', NULL), (3, NULL, '{NULL}')",
                    "CREATE TABLE copied AS SELECT * FROM t WHERE false",
                    "COPY t TO '" + file + "'",
                    "COPY copied FROM '" + file + "'");
            assertThat(rows(local, "SELECT * FROM copied")).isEqualTo(rows(local, "SELECT * FROM t"));
        }
    }

    private List<String> with(String sql, Object parameter) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setObject(1, parameter);
            return rows(statement.executeQuery());
        }
    }
}
