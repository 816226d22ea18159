package dev.asterism.jdbc.wire;

import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.SqlType;

/** Types as the protocol sends them. */
final class TypeCodec {
    /** Every client of the protocol's first version knows the kinds up to this one. Later kinds travel as text. */
    private static final int LAST_KIND_OF_EVERY_CLIENT = Wire.Kind.INTERVAL_VALUE;

    private TypeCodec() {}

    static Wire.Kind encode(SqlType kind) {
        return switch (kind) {
            case BOOLEAN -> Wire.Kind.BOOLEAN;
            case TINYINT -> Wire.Kind.TINYINT;
            case SMALLINT -> Wire.Kind.SMALLINT;
            case INTEGER -> Wire.Kind.INTEGER;
            case BIGINT -> Wire.Kind.BIGINT;
            case REAL -> Wire.Kind.REAL;
            case DOUBLE -> Wire.Kind.DOUBLE;
            case DECIMAL -> Wire.Kind.DECIMAL;
            case NUMERIC -> Wire.Kind.NUMERIC;
            case CHAR -> Wire.Kind.CHAR;
            case VARCHAR -> Wire.Kind.VARCHAR;
            case VARBINARY -> Wire.Kind.VARBINARY;
            case DATE -> Wire.Kind.DATE;
            case TIME -> Wire.Kind.TIME;
            case TIMESTAMP -> Wire.Kind.TIMESTAMP;
            case TIMESTAMP_TZ -> Wire.Kind.TIMESTAMP_TZ;
            case UUID -> Wire.Kind.UUID;
            case INTERVAL -> Wire.Kind.INTERVAL;
            case JSON -> Wire.Kind.JSON;
            case JSONB -> Wire.Kind.JSONB;
            case ENUM -> Wire.Kind.ENUM;
            case ARRAY -> Wire.Kind.ARRAY;
        };
    }

    static Wire.Type encode(ColumnType type) {
        Wire.Kind kind = encode(type.kind());
        if (kind.getNumber() > LAST_KIND_OF_EVERY_CLIENT) {
            Wire.Type.Builder text =
                    Wire.Type.newBuilder().setKind(Wire.Kind.VARCHAR).setTextOf(kind);
            ColumnType element = type.element();
            return (element == null ? text : text.setElement(encode(element))).build();
        }
        return Wire.Type.newBuilder()
                .setKind(kind)
                .setPrecision(type.precision())
                .setScale(type.scale())
                .build();
    }

    static ColumnType decode(Wire.Type type) {
        boolean refined = type.hasTextOf() && type.getTextOf() != Wire.Kind.UNRECOGNIZED;
        SqlType kind = decode(refined ? type.getTextOf() : type.getKind());
        return kind == SqlType.ARRAY && type.hasElement()
                ? new ColumnType(kind, 0, 0, decode(type.getElement()))
                : new ColumnType(kind, type.getPrecision(), type.getScale());
    }

    static SqlType decode(Wire.Kind kind) {
        return switch (kind) {
            case BOOLEAN -> SqlType.BOOLEAN;
            case TINYINT -> SqlType.TINYINT;
            case SMALLINT -> SqlType.SMALLINT;
            case INTEGER -> SqlType.INTEGER;
            case BIGINT -> SqlType.BIGINT;
            case REAL -> SqlType.REAL;
            case DOUBLE -> SqlType.DOUBLE;
            case DECIMAL -> SqlType.DECIMAL;
            case NUMERIC -> SqlType.NUMERIC;
            case CHAR -> SqlType.CHAR;
            case VARCHAR -> SqlType.VARCHAR;
            case VARBINARY -> SqlType.VARBINARY;
            case DATE -> SqlType.DATE;
            case TIME -> SqlType.TIME;
            case TIMESTAMP -> SqlType.TIMESTAMP;
            case TIMESTAMP_TZ -> SqlType.TIMESTAMP_TZ;
            case UUID -> SqlType.UUID;
            case INTERVAL -> SqlType.INTERVAL;
            case JSON -> SqlType.JSON;
            case JSONB -> SqlType.JSONB;
            case ENUM -> SqlType.ENUM;
            case ARRAY -> SqlType.ARRAY;
            case NULL, UNRECOGNIZED -> throw new IllegalArgumentException("no column has type " + kind);
        };
    }
}
