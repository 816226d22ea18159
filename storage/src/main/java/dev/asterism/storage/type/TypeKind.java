package dev.asterism.storage.type;

/**
 * The descriptor of a SQL type without its size: its layout, order, names and PostgreSQL's id. The comment of each
 * constant gives its form in a vector, then its boxed form.
 */
public enum TypeKind {
    /** 0 or 1; {@code Boolean}. */
    BOOLEAN(Layout.LONG, Order.OF_LAYOUT, "bool", "boolean", 16),
    /** {@code Long}, as for all integers. PostgreSQL lacks it, so it has the id of {@code SMALLINT}. */
    TINYINT(Layout.LONG, Order.OF_LAYOUT, "tinyint", "tinyint", 21),
    SMALLINT(Layout.LONG, Order.OF_LAYOUT, "int2", "smallint", 21),
    INTEGER(Layout.LONG, Order.OF_LAYOUT, "int4", "integer", 23),
    BIGINT(Layout.LONG, Order.OF_LAYOUT, "int8", "bigint", 20),
    /** A double that a float holds exactly; {@code Double}. */
    REAL(Layout.DOUBLE, Order.OF_LAYOUT, "float4", "real", 700),
    DOUBLE(Layout.DOUBLE, Order.OF_LAYOUT, "float8", "double precision", 701),
    /** The unscaled value; {@code BigDecimal}. */
    DECIMAL(Layout.LONG, Order.OF_LAYOUT, "numeric", "numeric", 1700),
    /** UTF-8 without trailing spaces, which only a client's result restores; {@code String}. */
    CHAR(Layout.BYTES, Order.OF_LAYOUT, "bpchar", "character", 1042),
    /** UTF-8; {@code String}. */
    VARCHAR(Layout.BYTES, Order.OF_LAYOUT, "varchar", "character varying", 1043),
    /** {@code ByteString}. */
    VARBINARY(Layout.BYTES, Order.OF_LAYOUT, "bytea", "bytea", 17),
    /** Days since 1970-01-01; {@code LocalDate}. */
    DATE(Layout.LONG, Order.OF_LAYOUT, "date", "date", 1082),
    /** Microseconds since midnight; {@code LocalTime}. */
    TIME(Layout.LONG, Order.OF_LAYOUT, "time", "time without time zone", 1083),
    /** Microseconds since 1970-01-01 00:00; {@code LocalDateTime}. */
    TIMESTAMP(Layout.LONG, Order.OF_LAYOUT, "timestamp", "timestamp without time zone", 1114),
    /** Microseconds since 1970-01-01 00:00 UTC; {@code Instant}. */
    TIMESTAMP_TZ(Layout.LONG, Order.OF_LAYOUT, "timestamptz", "timestamp with time zone", 1184),
    /** The 128 bits with the first flipped, so that signed order is byte order; {@code UUID}. */
    UUID(Layout.WIDE, Order.OF_LAYOUT, "uuid", "uuid", 2950),
    /** Months and days in the high half, microseconds in the low; {@link Interval}. Never stored. */
    INTERVAL(Layout.WIDE, Order.DURATION, "interval", "interval", 1186),
    /** The type of a bare {@code NULL}, which has no other value. Never stored. */
    NULL(Layout.LONG, Order.OF_LAYOUT, "null", "character varying", 1043);

    /** How values compare, and so sort, hash and bound a block. */
    public enum Order {
        /** As the {@link Layout} orders them, so kernels need not know the type. */
        OF_LAYOUT,
        /** By the time that an {@link Interval} spans, so different values may be equal. */
        DURATION
    }

    private final Layout layout;
    private final Order order;
    private final String shortName;
    private final String standardName;
    private final int postgresqlId;

    TypeKind(Layout layout, Order order, String shortName, String standardName, int postgresqlId) {
        this.layout = layout;
        this.order = order;
        this.shortName = shortName;
        this.standardName = standardName;
        this.postgresqlId = postgresqlId;
    }

    /** The layout at its smallest size; {@link DataType#layout} knows the size. */
    Layout layout() {
        return layout;
    }

    public Order order() {
        return order;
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
