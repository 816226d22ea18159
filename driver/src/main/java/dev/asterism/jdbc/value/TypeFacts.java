package dev.asterism.jdbc.value;

import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.SqlType;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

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

    /** The name in SQL, such as {@code INTEGER[]} for an array. */
    public static String name(ColumnType type) {
        ColumnType element = type.element();
        return element == null ? name(type.kind()) : name(element) + "[]";
    }

    /** The type that SQL or PostgreSQL's catalog means by a name, whatever size follows it; null for any other name. */
    public static @Nullable SqlType kindNamed(String name) {
        String plain = name.replaceFirst("\\s*\\(.*\\)", "").strip().toUpperCase(Locale.ROOT);
        return switch (plain) {
            case "BOOL", "BIT" -> SqlType.BOOLEAN;
            case "INT2" -> SqlType.SMALLINT;
            case "INT", "INT4" -> SqlType.INTEGER;
            case "INT8" -> SqlType.BIGINT;
            case "FLOAT4" -> SqlType.REAL;
            case "FLOAT", "FLOAT8", "DOUBLE PRECISION" -> SqlType.DOUBLE;
            case "CHARACTER", "BPCHAR" -> SqlType.CHAR;
            case "TEXT", "CHARACTER VARYING" -> SqlType.VARCHAR;
            case "BYTEA", "BINARY" -> SqlType.VARBINARY;
            case "TIME WITHOUT TIME ZONE" -> SqlType.TIME;
            case "TIMESTAMP WITHOUT TIME ZONE" -> SqlType.TIMESTAMP;
            case "TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE" -> SqlType.TIMESTAMP_TZ;
            default ->
                Arrays.stream(SqlType.values())
                        .filter(kind -> kind != SqlType.ARRAY && kind.name().equals(plain))
                        .findFirst()
                        .orElse(null);
        };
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
            case ARRAY -> Array.class;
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
            case JSON, JSONB, ARRAY -> UNLIMITED;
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
