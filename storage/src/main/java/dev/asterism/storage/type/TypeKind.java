package dev.asterism.storage.type;

/** A SQL type without its size. Each constant gives its form in a vector, then its boxed form. */
public enum TypeKind {
    /** 0 or 1; {@code Boolean}. */
    BOOLEAN,
    /** {@code Long}, as for all integers. */
    TINYINT,
    SMALLINT,
    INTEGER,
    BIGINT,
    /** A double that a float holds exactly; {@code Double}. */
    REAL,
    DOUBLE,
    /** The unscaled value; {@code BigDecimal}. */
    DECIMAL,
    /** UTF-8 without trailing spaces, which only a client's result restores; {@code String}. */
    CHAR,
    /** UTF-8; {@code String}. */
    VARCHAR,
    /** {@code ByteString}. */
    VARBINARY,
    /** Days since 1970-01-01; {@code LocalDate}. */
    DATE,
    /** Microseconds since midnight; {@code LocalTime}. */
    TIME,
    /** Microseconds since 1970-01-01 00:00; {@code LocalDateTime}. */
    TIMESTAMP,
    /** Microseconds since 1970-01-01 00:00 UTC; {@code Instant}. */
    TIMESTAMP_TZ,
    /** The 128 bits with the first flipped, so that signed order is byte order; {@code UUID}. */
    UUID,
    /** Months and days in the high half, microseconds in the low; {@link Interval}. Never stored. */
    INTERVAL,
    /** The type of a bare {@code NULL}, which has no other value. Never stored. */
    NULL;

    public boolean isInteger() {
        return this == TINYINT || this == SMALLINT || this == INTEGER || this == BIGINT;
    }

    /** An integer or a decimal. */
    public boolean isExact() {
        return isInteger() || this == DECIMAL;
    }

    public boolean isFloating() {
        return this == REAL || this == DOUBLE;
    }

    public boolean isNumeric() {
        return isExact() || isFloating();
    }

    public boolean isText() {
        return this == CHAR || this == VARCHAR;
    }
}
