package dev.asterism.compat.jdbc;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Calendar;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ValuesTest extends OnBothUrls {
    private record Sample(String type, Object value, String text) {}

    private static final List<Sample> SAMPLES = List.of(
            new Sample("BOOLEAN", true, "true"),
            new Sample("TINYINT", Byte.MIN_VALUE, "-128"),
            new Sample("SMALLINT", Short.MAX_VALUE, "32767"),
            new Sample("INTEGER", Integer.MIN_VALUE, "-2147483648"),
            new Sample("BIGINT", Long.MIN_VALUE, "-9223372036854775808"),
            new Sample("REAL", 0.1f, "0.1"),
            new Sample("REAL", 1234567f, "1.234567e+06"),
            new Sample("DOUBLE", Double.valueOf("2e23"), "2e+23"),
            new Sample("DOUBLE", 100.0, "100"),
            new Sample("DOUBLE", 0.00001, "1e-05"),
            new Sample("DOUBLE", Double.NaN, "NaN"),
            new Sample("DOUBLE", Double.NEGATIVE_INFINITY, "-Infinity"),
            new Sample("NUMERIC", new BigDecimal("-0.0000000000490"), "-0.0000000000490"),
            new Sample("NUMERIC", new BigDecimal("9".repeat(60) + ".50"), "9".repeat(60) + ".50"),
            new Sample("DECIMAL(12,10)", new BigDecimal("-0.0000000100"), "-0.0000000100"),
            new Sample("DECIMAL(38,2)", new BigDecimal("-" + "9".repeat(36) + ".99"), "-" + "9".repeat(36) + ".99"),
            new Sample("DECIMAL(38,0)", new BigDecimal("9223372036854775808"), "9223372036854775808"),
            new Sample("CHAR(4)", "ab  ", "ab  "),
            new Sample("VARCHAR", "it's \"é\" 🌟 ?;\\", "it's \"é\" 🌟 ?;\\"),
            new Sample("VARCHAR", "", ""),
            new Sample("VARBINARY", new byte[] {0, -1, 16}, "\\x00ff10"),
            new Sample("DATE", LocalDate.of(1582, 10, 10), "1582-10-10"),
            new Sample("TIME", LocalTime.of(23, 59, 59, 999_999_000), "23:59:59.999999"),
            // A time that the JVM's zone skipped.
            new Sample("TIMESTAMP", LocalDateTime.of(2024, 3, 10, 2, 30, 0, 1000), "2024-03-10 02:30:00.000001"),
            new Sample("TIMESTAMP", LocalDateTime.of(1969, 12, 31, 23, 59, 59, 500_000_000), "1969-12-31 23:59:59.5"),
            new Sample(
                    "TIMESTAMP WITH TIME ZONE",
                    OffsetDateTime.parse("2024-11-03T06:30:00.123456Z"),
                    "2024-11-03 01:30:00.123456-05"),
            new Sample("UUID", new UUID(-2, -3), "ffffffff-ffff-fffe-ffff-fffffffffffd"));

    @Test
    void everyTypeComesBackAsItWentIn() throws SQLException {
        for (Sample sample : SAMPLES) {
            run(connection, "CREATE TABLE t (id INT, v " + sample.type() + ")");
            try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (1, ?), (2, ?)")) {
                insert.setObject(1, sample.value());
                insert.setNull(2, Types.OTHER);
                assertThat(insert.executeUpdate()).isEqualTo(2);
            }
            try (ResultSet result = first("SELECT v, CAST(v AS VARCHAR) FROM t ORDER BY id")) {
                assertThat(result.getObject(1, sample.value().getClass()))
                        .as(sample.type())
                        .isEqualTo(sample.value());
                assertThat(result.getObject(1).getClass().getName())
                        .isEqualTo(result.getMetaData().getColumnClassName(1));
                assertThat(result.getString(1)).isEqualTo(sample.text());
                assertThat(result.getString(2).stripTrailing())
                        .isEqualTo(sample.text().stripTrailing());
                assertThat(result.wasNull()).isFalse();
                assertThat(result.next()).isTrue();
                assertThat(result.getObject(1)).isNull();
                assertThat(result.getInt(1)).isZero();
                assertThat(result.wasNull()).isTrue();
            }
            run(connection, "DROP TABLE t");
        }
    }

    @Test
    void gettersConvertBetweenNumbersTextAndTruth() throws SQLException {
        ResultSet result = first(
                "SELECT -2.9, ' 42 ', TRUE, 3000000000, 'x', CAST(0.1 AS DOUBLE), 'off', '1e999999999', DATE '2024-01-02'");
        assertThat(result.getInt(1)).isEqualTo(-2);
        assertThat(result.getDouble(1)).isEqualTo(-2.9);
        assertThat(result.getShort(2)).isEqualTo((short) 42);
        assertThat(result.getBigDecimal(3)).isEqualTo(BigDecimal.ONE);
        assertThat(result.getObject(4, BigInteger.class)).isEqualTo(3_000_000_000L);
        assertThat(result.getBigDecimal(6)).isEqualTo("0.1");
        assertThat(result.getBoolean(7)).isFalse();
        assertFails("22003", () -> result.getInt(4)).isInstanceOf(SQLDataException.class);
        assertFails("22003", () -> result.getLong(8));
        assertFails("22018", () -> result.getLong(5)).hasMessage("Cannot convert 'x' to BIGINT");
        assertFails("22018", () -> result.getInt(9));
        assertFails("22018", () -> result.getTime(9));
        assertFails("22018", () -> result.getDate(1));
        assertFails("0A000", () -> result.getObject(1, Thread.class));
    }

    @Test
    void gettersReadTimesFromText() throws SQLException {
        ResultSet result = first(
                "SELECT '2024-01-02', '03:04:05.5', '2024-01-02 03:04:05.000006', '2024-01-02T03:04:05+02', '2024-02-30'");
        assertThat(result.getDate(1)).isEqualTo(Date.valueOf("2024-01-02"));
        assertThat(result.getObject(2, LocalTime.class)).isEqualTo("03:04:05.5");
        assertThat(result.getTimestamp(3)).isEqualTo(Timestamp.valueOf("2024-01-02 03:04:05.000006"));
        assertThat(result.getObject(4, Instant.class)).isEqualTo("2024-01-02T01:04:05Z");
        assertFails("22018", () -> result.getDate(5));
    }

    @Test
    void oldClassesKeepTheirFieldsInTheJvmsZone() throws SQLException {
        run(connection, "CREATE TABLE t (d DATE, t TIME, s TIMESTAMP)");
        Date date = Date.valueOf("1066-10-14");
        Time time = Time.valueOf("23:04:05");
        Timestamp stamp = Timestamp.valueOf("1850-07-01 12:00:00.123456");
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?)")) {
            insert.setDate(1, date);
            insert.setTime(2, time);
            insert.setTimestamp(3, stamp);
            insert.execute();
        }
        assertThat(value(connection, "SELECT * FROM t")).isEqualTo("1066-10-14|23:04:05|1850-07-01 12:00:00.123456");
        ResultSet result = first("SELECT * FROM t");
        assertThat(List.of(result.getObject(1), result.getObject(2), result.getObject(3)))
                .containsExactly(date, time, stamp);
    }

    @Test
    void aCalendarGivesFieldsToPlainTypesAndLeavesInstantsAlone() throws SQLException {
        Calendar tokyo = Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"), Locale.ROOT);
        // The second 01:30 of that night in New York.
        Timestamp stamp = Timestamp.from(Instant.parse("2024-11-03T06:30:00.000001Z"));
        run(
                connection,
                "CREATE TABLE t (plain TIMESTAMP, zoned TIMESTAMP WITH TIME ZONE, other TIMESTAMP WITH TIME ZONE, d DATE)");
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?)")) {
            insert.setTimestamp(1, stamp, tokyo);
            insert.setTimestamp(2, stamp, tokyo);
            insert.setTimestamp(3, stamp);
            insert.setDate(4, new Date(Instant.parse("2024-01-01T15:00:00Z").toEpochMilli()), tokyo);
            insert.execute();
        }
        ResultSet result = first("SELECT * FROM t");
        assertThat(result.getString(1)).isEqualTo("2024-11-03 15:30:00.000001");
        assertThat(List.of(result.getTimestamp(1, tokyo), result.getTimestamp(2), result.getTimestamp(3, tokyo)))
                .containsOnly(stamp);
        assertThat(result.getString(4)).isEqualTo("2024-01-02");
        assertThat(result.getDate(4, tokyo))
                .hasTime(Instant.parse("2024-01-01T15:00:00Z").toEpochMilli());
    }

    @Test
    void theSessionStartsInTheJvmsZoneAndCanLeaveIt() throws SQLException {
        String query = "SELECT CAST('2024-07-01 12:00:00+00' AS TIMESTAMP WITH TIME ZONE)";
        assertThat(value(connection, query)).isEqualTo("2024-07-01 08:00:00-04");
        run(connection, "SET TIME ZONE 'Asia/Kolkata'");
        assertThat(value(connection, query)).isEqualTo("2024-07-01 17:30:00+05:30");
        try (Connection other = DriverManager.getConnection(url + "?time_zone=+02:00")) {
            assertThat(value(other, query)).isEqualTo("2024-07-01 14:00:00+02");
        }
    }

    @Test
    void settersConvertToTheTypeThatIsNamed() throws SQLException {
        try (PreparedStatement select = connection.prepareStatement("SELECT ?, ?, ?, ?, ?, ?")) {
            select.setObject(1, "12", Types.INTEGER);
            select.setObject(2, 1.005, Types.DECIMAL, 2);
            select.setObject(3, "2024-01-02", Types.DATE);
            select.setCharacterStream(4, new StringReader("abcdef"), 3);
            select.setBinaryStream(5, new ByteArrayInputStream(new byte[] {1, 2}));
            select.setObject(6, LocalDateTime.of(2024, 1, 1, 23, 59, 59, 999_999_500));
            ResultSet result = select.executeQuery();
            assertThat(result.getMetaData().getColumnType(1)).isEqualTo(Types.INTEGER);
            assertThat(rows(result)).containsExactly("12|1.01|2024-01-02|abc|\\x0102|2024-01-02 00:00:00");
            assertFails("22018", () -> select.setObject(1, "x", Types.INTEGER));
            assertFails("22023", () -> select.setCharacterStream(1, new StringReader("a"), 2));
            assertFails("0A000", () -> select.setObject(1, List.of()));
        }
    }

    @Test
    void parametersOutOfRangeFail() throws SQLException {
        try (PreparedStatement select = connection.prepareStatement("SELECT ?")) {
            select.setBigDecimal(1, new BigDecimal("1e999999999"));
            assertFails("22003", select::executeQuery);
            for (Object value : List.of(
                    LocalDate.of(30_000, 1, 1),
                    LocalDateTime.MAX.minusDays(1),
                    LocalDateTime.MIN.plusDays(1),
                    OffsetDateTime.MAX.minusDays(2),
                    OffsetDateTime.MIN.plusDays(2),
                    Instant.MAX.minusSeconds(1))) {
                assertFails("22008", () -> {
                    select.setObject(1, value);
                    select.executeQuery();
                });
            }
        }
    }

    @Test
    void infinityIsTheLastValueOfEachClass() throws SQLException {
        ResultSet result = first("SELECT DATE 'infinity', TIMESTAMP '-infinity', TIMESTAMPTZ 'infinity'");
        assertThat(result.getObject(1, LocalDate.class)).isEqualTo(LocalDate.MAX);
        assertThat(result.getObject(2, LocalDateTime.class)).isEqualTo(LocalDateTime.MIN);
        assertThat(result.getObject(3)).isEqualTo(OffsetDateTime.MAX);
        assertThat(result.getObject(3, Instant.class)).isEqualTo(Instant.MAX);
        assertFails("22018", () -> result.getTime(2));
        try (PreparedStatement select = connection.prepareStatement("SELECT CAST(? AS VARCHAR)")) {
            for (int column = 1; column <= 3; column++) {
                String text = column == 2 ? "-infinity" : "infinity";
                assertThat(result.getString(column)).isEqualTo(text);
                for (Class<?> form : List.of(
                        Date.class,
                        Timestamp.class,
                        LocalDate.class,
                        LocalDateTime.class,
                        OffsetDateTime.class,
                        Instant.class)) {
                    select.setObject(1, result.getObject(column, form));
                    try (ResultSet back = select.executeQuery()) {
                        back.next();
                        assertThat(back.getString(1))
                                .as("column %d as %s", column, form)
                                .isEqualTo(text);
                    }
                }
            }
        }
    }

    @Test
    void valuesLargerThanAReplyArriveWhole() throws SQLException {
        ResultSet result =
                first("SELECT repeat('é', CAST(i AS INT) * 700000) FROM generate_series(1, 2) AS g(i) ORDER BY i");
        assertThat(result.getString(1)).hasSize(700_000);
        assertThat(result.next()).isTrue();
        assertThat(result.getString(1)).hasSize(1_400_000);
    }
}
