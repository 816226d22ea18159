package dev.asterism.benchmarks.wire;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;

/** Rows of eight types, which are the same in every database, and the reading of all their values. */
public final class MixedRows {
    private static final String COLUMNS = """
            CAST(x AS BIGINT) AS id, CAST(mod(x * 7919, 100003) AS INTEGER) AS amount,
            CAST(mod(x * 31, 1000003) AS DOUBLE PRECISION) / 7 AS ratio,
            CAST(mod(x * 613, 10000000) * 0.01 AS DECIMAL(12, 2)) AS price,
            'customer number ' || CAST(mod(x * 17, 1000003) AS VARCHAR) AS name,
            DATE '2000-01-01' + CAST(mod(x, 9000) AS INTEGER) AS born,
            TIMESTAMP '2020-01-01 00:00:00' + CAST(mod(x * 37, 100000000) AS INTEGER) * INTERVAL '1' SECOND AS seen,
            CASE WHEN mod(x, 10) <> 0 THEN mod(x, 3) = 0 END AS active""";

    /** What reading a result took and found. */
    record Reading(long rows, long checksum, double millis) {}

    private MixedRows() {}

    /** The rows of a table function that counts from 1, such as {@code generate_series}. */
    static String query(String series, long rows) {
        return "SELECT " + COLUMNS + " FROM (SELECT CAST(i AS BIGINT) AS x FROM " + series + "(1, " + rows
                + ") AS g(i)) AS numbers";
    }

    static Reading read(Connection connection, String sql, int fetchSize) throws SQLException {
        long start = System.nanoTime();
        long rows = 0;
        long checksum = 0;
        try (Statement statement = connection.createStatement()) {
            statement.setFetchSize(fetchSize);
            ResultSet result = statement.executeQuery(sql);
            for (; result.next(); rows++) {
                checksum += checksum(result);
            }
        }
        return new Reading(rows, checksum, (System.nanoTime() - start) / 1e6);
    }

    /** Through the getters that all three drivers have. */
    static long checksum(ResultSet row) throws SQLException {
        return row.getLong(1)
                + row.getInt(2)
                + Double.hashCode(row.getDouble(3))
                + row.getBigDecimal(4).hashCode()
                + row.getString(5).hashCode()
                + row.getDate(6).hashCode()
                + row.getTimestamp(7).hashCode()
                + (row.getBoolean(8) ? 1 : row.wasNull() ? 2 : 3);
    }

    /** Streams so many rows from a URL, in a JVM of its own so that its heap can be small. */
    public static void main(String[] arguments) throws SQLException {
        try (Connection connection = DriverManager.getConnection(arguments[0])) {
            Reading reading = read(connection, query("generate_series", Long.parseLong(arguments[1])), 0);
            System.out.printf(
                    Locale.ROOT,
                    "Streamed %,d rows in %.1f s through a heap of %d MB%n",
                    reading.rows(),
                    reading.millis() / 1000,
                    Runtime.getRuntime().maxMemory() >> 20);
        }
    }
}
