package dev.asterism.storage.type;

/**
 * The descriptor of a SQL type without its size: its layout and names. The comment of each
 * constant gives its form in a vector, then its boxed form.
 */
public enum TypeKind {
    /** 0 or 1; {@code Boolean}. */
    BOOLEAN(Layout.LONG, "bool", "boolean"),
    /** {@code Long}, as for all integers. PostgreSQL lacks it. */
    TINYINT(Layout.LONG, "tinyint", "tinyint"),
    SMALLINT(Layout.LONG, "int2", "smallint"),
    INTEGER(Layout.LONG, "int4", "integer"),
    BIGINT(Layout.LONG, "int8", "bigint"),
    /** A double that a float holds exactly; {@code Double}. */
    REAL(Layout.DOUBLE, "float4", "real"),
    DOUBLE(Layout.DOUBLE, "float8", "double precision"),
    /** The unscaled value; {@code BigDecimal}. */
    DECIMAL(Layout.LONG, "numeric", "numeric"),
    /** A number with a scale of its own, as {@code NumericBytes} describes; {@code BigDecimal}, or {@code Double} if it is not finite. */
    NUMERIC(Layout.BYTES, "numeric", "numeric"),
    /** UTF-8 without trailing spaces, which only a client's result restores; {@code String}. */
    CHAR(Layout.BYTES, "bpchar", "character"),
    /** UTF-8; {@code String}. */
    VARCHAR(Layout.BYTES, "varchar", "character varying"),
    /** {@code ByteString}. */
    VARBINARY(Layout.BYTES, "bytea", "bytea"),
    /** Days since 1970-01-01; {@code LocalDate}. */
    DATE(Layout.LONG, "date", "date"),
    /** Microseconds since midnight; {@code LocalTime}. */
    TIME(Layout.LONG, "time", "time without time zone"),
    /** Microseconds since 1970-01-01 00:00; {@code LocalDateTime}. */
    TIMESTAMP(Layout.LONG, "timestamp", "timestamp without time zone"),
    /** Microseconds since 1970-01-01 00:00 UTC; {@code Instant}. */
    TIMESTAMP_TZ(Layout.LONG, "timestamptz", "timestamp with time zone"),
    /** The 128 bits with the first flipped, so that signed order is byte order; {@code UUID}. */
    UUID(Layout.WIDE, "uuid", "uuid"),
    /** Months and days in the high half, microseconds in the low; {@link Interval}. */
    INTERVAL(Layout.WIDE, "interval", "interval"),
    /** The binary form, which keeps the text; {@code Json}. */
    JSON(Layout.BYTES, "json", "json"),
    /** The binary form, with sorted keys; {@code Json}. */
    JSONB(Layout.BYTES, "jsonb", "jsonb"),
    /** The rank of a label of an {@link EnumType}; {@code EnumType.Label}. */
    ENUM(Layout.BYTES, "anyenum", "USER-DEFINED"),
    /** The elements of an {@link ArrayType}, packed by {@code ElementCodec}; a {@code List}. */
    ARRAY(Layout.BYTES, "anyarray", "ARRAY"),
    /** The fields of a {@link RowType}, packed in the same way; a {@code List}. Never stored. */
    ROW(Layout.BYTES, "record", "record"),
    /** The type of a bare {@code NULL}, which has no other value. Never stored. */
    NULL(Layout.LONG, "null", "character varying");

    private final Layout layout;

    private final String shortName;
    private final String standardName;

    TypeKind(Layout layout, String shortName, String standardName) {
        this.layout = layout;

        this.shortName = shortName;
        this.standardName = standardName;
    }

    /** The layout at its smallest size; {@link DataType#layout} knows the size. */
    Layout layout() {
        return layout;
    }

    /** PostgreSQL's own name, such as {@code int4}. */
    public String shortName() {
        return shortName;
    }

    /** The name in {@code information_schema}, such as {@code integer}. */
    public String standardName() {
        return standardName;
    }

    public boolean isInteger() {
        return this == TINYINT || this == SMALLINT || this == INTEGER || this == BIGINT;
    }

    /** An integer or a sized decimal, whose values have the scale of their type. */
    public boolean isExact() {
        return isInteger() || this == DECIMAL;
    }

    /** An exact type or {@code NUMERIC}. Any two of these compare exactly. */
    public boolean isExactAtAnyScale() {
        return isExact() || this == NUMERIC;
    }

    public boolean isFloating() {
        return this == REAL || this == DOUBLE;
    }

    public boolean isNumeric() {
        return isExactAtAnyScale() || isFloating();
    }

    public boolean isText() {
        return this == CHAR || this == VARCHAR;
    }

    public boolean isJson() {
        return this == JSON || this == JSONB;
    }
}
