package dev.asterism.storage.type;

/** A type whose values hold no others: a kind and its size. */
public record ScalarType(TypeKind kind, int precision, int scale) implements DataType {
    @Override
    public Layout layout() {
        return kind == TypeKind.DECIMAL && precision > MAX_SHORT_PRECISION ? Layout.WIDE : kind.layout();
    }

    @Override
    public String toString() {
        String fraction = precision == MAX_TIME_PRECISION ? "" : "(" + precision + ")";
        return switch (kind) {
            case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
            case CHAR, VARCHAR, VARBINARY -> precision == 0 ? kind.name() : kind + "(" + precision + ")";
            case TIME, TIMESTAMP -> kind + fraction;
            case TIMESTAMP_TZ -> "TIMESTAMP" + fraction + " WITH TIME ZONE";
            case BOOLEAN,
                    TINYINT,
                    SMALLINT,
                    INTEGER,
                    BIGINT,
                    REAL,
                    DOUBLE,
                    NUMERIC,
                    DATE,
                    UUID,
                    INTERVAL,
                    JSON,
                    JSONB,
                    ARRAY,
                    ROW,
                    ENUM,
                    NULL -> kind.name();
        };
    }
}
