package dev.asterism.jdbc.backend;

import java.sql.Types;

/**
 * The SQL types, and how their values cross a {@link Session}.
 *
 * <p>A parameter is null or a {@code Boolean}, {@code Byte}, {@code Short}, {@code Integer}, {@code Long}, {@code
 * Float}, {@code Double}, {@code BigDecimal}, {@code String}, {@code byte[]}, {@code LocalDate}, {@code LocalTime},
 * {@code LocalDateTime}, {@code OffsetDateTime}, {@code UUID} or {@link ArrayParameter}. A {@code String} is read as a quoted literal would
 * be. Results are read through the getter of {@link FrameColumn} that each constant names.
 */
public enum SqlType {
    /** {@code getLong}: 0 or 1. */
    BOOLEAN(Types.BOOLEAN),
    /** {@code getLong}. */
    TINYINT(Types.TINYINT),
    /** {@code getLong}. */
    SMALLINT(Types.SMALLINT),
    /** {@code getLong}. */
    INTEGER(Types.INTEGER),
    /** {@code getLong}. */
    BIGINT(Types.BIGINT),
    /** {@code getDouble}, which a {@code float} holds exactly. */
    REAL(Types.REAL),
    /** {@code getDouble}. */
    DOUBLE(Types.DOUBLE),
    /** {@code getLong} and {@code getHigh}: the unscaled value, in 128-bit two's complement. */
    DECIMAL(Types.DECIMAL),
    /** {@code getBytes} or {@code getString}: plain digits with the value's own scale, {@code NaN} or a signed {@code Infinity}. */
    NUMERIC(Types.NUMERIC),
    /** {@code getBytes} or {@code getString}: padded with spaces to its length. */
    CHAR(Types.CHAR),
    /** {@code getBytes} or {@code getString}. */
    VARCHAR(Types.VARCHAR),
    /** {@code getBytes}. */
    VARBINARY(Types.VARBINARY),
    /** {@code getLong}: days since 1970-01-01, in the proleptic Gregorian calendar. It and the timestamps may be an {@link dev.asterism.text.Infinity}. */
    DATE(Types.DATE),
    /** {@code getLong}: microseconds since midnight. */
    TIME(Types.TIME),
    /** {@code getLong}: microseconds since 1970-01-01 00:00, in no zone. */
    TIMESTAMP(Types.TIMESTAMP),
    /** {@code getLong}: microseconds since 1970-01-01 00:00 UTC. */
    TIMESTAMP_TZ(Types.TIMESTAMP_WITH_TIMEZONE),
    /** {@code getHigh} and {@code getLong}: the most and least significant bits. */
    UUID(Types.OTHER),
    /** {@code getBytes} or {@code getString}: the text that PostgreSQL prints. */
    INTERVAL(Types.OTHER),
    /** {@code getBytes} or {@code getString}: the text as it was written. */
    JSON(Types.OTHER),
    /** {@code getBytes} or {@code getString}: the text that PostgreSQL prints. */
    JSONB(Types.OTHER),
    /** {@code getBytes} or {@code getString}: the label. Its JDBC type is that of text, as in PostgreSQL's driver. */
    ENUM(Types.VARCHAR),
    /** {@code getBytes} or {@code getString}: the text that PostgreSQL prints, with zoned timestamps in UTC. */
    ARRAY(Types.ARRAY);

    private final int jdbcType;

    SqlType(int jdbcType) {
        this.jdbcType = jdbcType;
    }

    /** The constant of {@link Types}. */
    public int jdbcType() {
        return jdbcType;
    }
}
