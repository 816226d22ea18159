package dev.asterism.storage.codec;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.ScalarType;
import dev.asterism.storage.type.TypeKind;

/** Types as the format stores them. */
public final class TypeCodec {
    private TypeCodec() {}

    public static Stored.Type encode(DataType type) {
        Stored.Type.Kind kind = switch (type.kind()) {
            case BOOLEAN -> Stored.Type.Kind.BOOLEAN;
            case TINYINT -> Stored.Type.Kind.TINYINT;
            case SMALLINT -> Stored.Type.Kind.SMALLINT;
            case INTEGER -> Stored.Type.Kind.INTEGER;
            case BIGINT -> Stored.Type.Kind.BIGINT;
            case REAL -> Stored.Type.Kind.REAL;
            case DOUBLE -> Stored.Type.Kind.DOUBLE;
            case DECIMAL -> Stored.Type.Kind.DECIMAL;
            case NUMERIC -> Stored.Type.Kind.NUMERIC;
            case CHAR -> Stored.Type.Kind.CHAR;
            case VARCHAR -> Stored.Type.Kind.VARCHAR;
            case VARBINARY -> Stored.Type.Kind.VARBINARY;
            case DATE -> Stored.Type.Kind.DATE;
            case TIME -> Stored.Type.Kind.TIME;
            case TIMESTAMP -> Stored.Type.Kind.TIMESTAMP;
            case TIMESTAMP_TZ -> Stored.Type.Kind.TIMESTAMP_TZ;
            case UUID -> Stored.Type.Kind.UUID;
            case INTERVAL -> Stored.Type.Kind.INTERVAL;
            case NULL -> Stored.Type.Kind.NULL;
        };
        return Stored.Type.newBuilder()
                .setKind(kind)
                .setPrecision(type.precision())
                .setScale(type.scale())
                .build();
    }

    public static DataType decode(Stored.Type type) {
        TypeKind kind = switch (type.getKind()) {
            case BOOLEAN -> TypeKind.BOOLEAN;
            case TINYINT -> TypeKind.TINYINT;
            case SMALLINT -> TypeKind.SMALLINT;
            case INTEGER -> TypeKind.INTEGER;
            case BIGINT -> TypeKind.BIGINT;
            case REAL -> TypeKind.REAL;
            case DOUBLE -> TypeKind.DOUBLE;
            case DECIMAL -> TypeKind.DECIMAL;
            case NUMERIC -> TypeKind.NUMERIC;
            case CHAR -> TypeKind.CHAR;
            case VARCHAR -> TypeKind.VARCHAR;
            case VARBINARY -> TypeKind.VARBINARY;
            case DATE -> TypeKind.DATE;
            case TIME -> TypeKind.TIME;
            case TIMESTAMP -> TypeKind.TIMESTAMP;
            case TIMESTAMP_TZ -> TypeKind.TIMESTAMP_TZ;
            case UUID -> TypeKind.UUID;
            case INTERVAL -> TypeKind.INTERVAL;
            case NULL -> TypeKind.NULL;
            case UNRECOGNIZED -> throw AsterismException.unsupported("the stored type " + type.getKindValue());
        };
        return new ScalarType(kind, type.getPrecision(), type.getScale());
    }
}
