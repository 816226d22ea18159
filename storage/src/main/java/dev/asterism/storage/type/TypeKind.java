package dev.asterism.storage.type;

/**
 * The descriptor of a SQL type without its size: its layout, names and PostgreSQL's id. The comment of each
 * constant gives its form in a vector, then its boxed form.
 */
public enum TypeKind {
    /** 0 or 1; {@code Boolean}. */
    BOOLEAN(Layout.LONG, "bool", "boolean", 16),
    /** {@code Long}, as for all integers. PostgreSQL lacks it, so it has the id of {@code SMALLINT}. */
    TINYINT(Layout.LONG, "tinyint", "tinyint", 21),
    SMALLINT(Layout.LONG, "int2", "smallint", 21),
    INTEGER(Layout.LONG, "int4", "integer", 23),
    BIGINT(Layout.LONG, "int8", "bigint", 20),
    /** A double that a float holds exactly; {@code Double}. */
    REAL(Layout.DOUBLE, "float4", "real", 700),
    DOUBLE(Layout.DOUBLE, "float8", "double precision", 701),
    /** The unscaled value; {@code BigDecimal}. */
    DECIMAL(Layout.LONG, "numeric", "numeric", 1700),
    /** A number with a scale of its own, as {@code NumericBytes} describes; {@code BigDecimal}, or {@code Double} if it is not finite. */
    NUMERIC(Layout.BYTES, "numeric", "numeric", 1700),
    /** UTF-8 without trailing spaces, which only a client's result restores; {@code String}. */
    CHAR(Layout.BYTES, "bpchar", "character", 1042),
    /** UTF-8; {@code String}. */
    VARCHAR(Layout.BYTES, "varchar", "character varying", 1043),
    /** {@code ByteString}. */
    VARBINARY(Layout.BYTES, "bytea", "bytea", 17),
    /** Days since 1970-01-01; {@code LocalDate}. */
    DATE(Layout.LONG, "date", "date", 1082),
    /** Microseconds since midnight; {@code LocalTime}. */
    TIME(Layout.LONG, "time", "time without time zone", 1083),
    /** Microseconds since 1970-01-01 00:00; {@code LocalDateTime}. */
    TIMESTAMP(Layout.LONG, "timestamp", "timestamp without time zone", 1114),
    /** Microseconds since 1970-01-01 00:00 UTC; {@code Instant}. */
    TIMESTAMP_TZ(Layout.LONG, "timestamptz", "timestamp with time zone", 1184),
    /** The 128 bits with the first flipped, so that signed order is byte order; {@code UUID}. */
    UUID(Layout.WIDE, "uuid", "uuid", 2950),
    /** Months and days in the high half, microseconds in the low; {@link Interval}. */
    INTERVAL(Layout.WIDE, "interval", "interval", 1186),
    /** The binary form, which keeps the text; {@code Json}. */
    JSON(Layout.BYTES, "json", "json", 114),
    /** The binary form, with sorted keys; {@code Json}. */
    JSONB(Layout.BYTES, "jsonb", "jsonb", 3802),
    /** The rank of a label of an {@link EnumType}; {@code EnumType.Label}. It has the id of {@code anyenum}. */
    ENUM(Layout.BYTES, "anyenum", "USER-DEFINED", 3500),
    /** The elements of an {@link ArrayType}, packed by {@code ElementCodec}; a {@code List}. It has the id of {@code anyarray}. */
    ARRAY(Layout.BYTES, "anyarray", "ARRAY", 2277),
    /** The fields of a {@link RowType}, packed in the same way; a {@code List}. Never stored. */
    ROW(Layout.BYTES, "record", "record", 2249),
    /** The type of a bare {@code NULL}, which has no other value. Never stored. */
    NULL(Layout.LONG, "null", "character varying", 1043);

    private final Layout layout;

    private final String shortName;
    private final String standardName;
    private final int postgresqlId;

    TypeKind(Layout layout, String shortName, String standardName, int postgresqlId) {
        this.layout = layout;

        this.shortName = shortName;
        this.standardName = standardName;
        this.postgresqlId = postgresqlId;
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

    /** The type's {@code oid} in PostgreSQL. */
    public int postgresqlId() {
        return postgresqlId;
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
