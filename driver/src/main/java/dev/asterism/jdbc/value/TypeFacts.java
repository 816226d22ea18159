package dev.asterism.jdbc.value;

import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.SqlType;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.OffsetDateTime;
import java.util.UUID;

/** What JDBC's metadata says of each type. */
public final class TypeFacts {
    /** The size reported for text and binary types that have no limit. */
    public static final int UNLIMITED = Integer.MAX_VALUE;

    private static final int USUAL_NUMERIC_WIDTH = 40;

    private TypeFacts() {}

    /** The name in SQL. */
    public static String name(SqlType kind) {
        return kind == SqlType.TIMESTAMP_TZ ? "TIMESTAMP WITH TIME ZONE" : kind.name();
    }

    /** The class of what {@code getObject} returns. */
    public static Class<?> javaClass(SqlType kind) {
        return switch (kind) {
            case BOOLEAN -> Boolean.class;
            case TINYINT, SMALLINT, INTEGER -> Integer.class;
            case BIGINT -> Long.class;
            case REAL -> Float.class;
            case DOUBLE -> Double.class;
            case DECIMAL, NUMERIC -> BigDecimal.class;
            case CHAR, VARCHAR, INTERVAL, JSON, JSONB, ENUM -> String.class;
            case VARBINARY -> byte[].class;
            case DATE -> Date.class;
            case TIME -> Time.class;
            case TIMESTAMP -> Timestamp.class;
            case TIMESTAMP_TZ -> OffsetDateTime.class;
            case UUID -> UUID.class;
        };
    }

    public static boolean isNumber(SqlType kind) {
        return Number.class.isAssignableFrom(javaClass(kind));
    }

    public static boolean isText(SqlType kind) {
        return kind == SqlType.CHAR || kind == SqlType.VARCHAR;
    }

    public static boolean hasFractionalSeconds(SqlType kind) {
        return kind == SqlType.TIME || kind == SqlType.TIMESTAMP || kind == SqlType.TIMESTAMP_TZ;
    }

    /** JDBC's precision: digits of a number, length of text or binary, characters of anything else. */
    public static int precision(ColumnType type) {
        int fraction = type.precision() > 0 ? type.precision() + 1 : 0;
        return switch (type.kind()) {
            case BOOLEAN -> 1;
            case TINYINT -> 3;
            case SMALLINT -> 5;
            case INTEGER, DATE -> 10;
            case BIGINT -> 19;
            case REAL -> 9;
            case DOUBLE -> 17;
            case DECIMAL, NUMERIC -> type.precision();
            case CHAR, VARCHAR, VARBINARY -> type.precision() > 0 ? type.precision() : UNLIMITED;
            case TIME -> 8 + fraction;
            case TIMESTAMP -> 19 + fraction;
            case TIMESTAMP_TZ -> 25 + fraction;
            case UUID -> 36;
            case INTERVAL -> 49;
            case JSON, JSONB -> UNLIMITED;
            case ENUM -> 63;
        };
    }

    /** Digits after the point, of a decimal or of seconds. */
    public static int scale(ColumnType type) {
        return hasFractionalSeconds(type.kind()) ? type.precision() : type.scale();
    }

    /** The usual greatest width as text. */
    public static int displaySize(ColumnType type) {
        int precision = precision(type);
        return switch (type.kind()) {
            case BOOLEAN -> 5;
            case TINYINT, SMALLINT, INTEGER, BIGINT -> precision + 1;
            case REAL, DOUBLE -> precision + 7;
            case DECIMAL -> Math.max(precision, type.scale() + 1) + (type.scale() > 0 ? 2 : 1);
            case NUMERIC -> USUAL_NUMERIC_WIDTH;
            case VARBINARY -> (int) Math.min(UNLIMITED, 2 + 2L * precision);
            default -> precision;
        };
    }
}
