package dev.asterism.storage.codec;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.EnumType;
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
            case JSON -> Stored.Type.Kind.JSON;
            case JSONB -> Stored.Type.Kind.JSONB;
            case ENUM -> Stored.Type.Kind.ENUM;
            case ARRAY -> Stored.Type.Kind.ARRAY;
            case ROW -> throw AsterismException.unsupported("storing a row as a value");
            case NULL -> Stored.Type.Kind.NULL;
        };
        if (type instanceof ArrayType array) {
            return Stored.Type.newBuilder()
                    .setKind(kind)
                    .setElement(encode(array.element()))
                    .build();
        }
        if (type instanceof EnumType labelled) {
            return Stored.Type.newBuilder()
                    .setKind(kind)
                    .setEnumeration(encode(labelled))
                    .build();
        }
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
            case JSON -> TypeKind.JSON;
            case JSONB -> TypeKind.JSONB;
            case ENUM -> TypeKind.ENUM;
            case ARRAY -> TypeKind.ARRAY;
            case NULL -> TypeKind.NULL;
            case UNRECOGNIZED -> throw AsterismException.unsupported("the stored type " + type.getKindValue());
        };
        if (kind == TypeKind.ARRAY) {
            return new ArrayType(decode(type.getElement()));
        }
        if (kind == TypeKind.ENUM) {
            return decode(type.getEnumeration());
        }
        return new ScalarType(kind, type.getPrecision(), type.getScale());
    }

    private static Stored.Enumeration encode(EnumType type) {
        Stored.Enumeration.Builder stored =
                Stored.Enumeration.newBuilder().setId(type.id()).setName(type.name());
        type.labels()
                .forEach(
                        label -> stored.addLabelsBuilder().setText(label.text()).setRank(label.rank()));
        return stored.build();
    }

    private static EnumType decode(Stored.Enumeration stored) {
        return new EnumType(
                stored.getId(),
                stored.getName(),
                stored.getLabelsList().stream()
                        .map(label -> new EnumType.Label(label.getText(), label.getRank()))
                        .toList());
    }
}
