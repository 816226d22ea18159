package dev.asterism.engine.system;

import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.EnumType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** A type as PostgreSQL's {@code information_schema} describes it. What does not apply to the type is null. */
final class TypeFacts {
    private TypeFacts() {}

    /** An array has the name of its elements' type after an underscore. */
    static String shortName(DataType type) {
        if (ArrayType.elementOf(type) instanceof EnumType labelled) {
            return (type instanceof ArrayType ? "_" : "") + labelled.name();
        }
        if (type instanceof ArrayType array) {
            return "_" + shortName(array.element());
        }
        return type instanceof EnumType labelled ? labelled.name() : type.kind().shortName();
    }

    static @Nullable Integer length(DataType type) {
        return type.layout() == Layout.BYTES && type.precision() > 0 ? Integer.valueOf(type.precision()) : null;
    }

    /** Digits of a decimal, and bits of any other number. */
    static @Nullable Integer precision(DataType type) {
        return switch (type.kind()) {
            case TINYINT -> 8;
            case SMALLINT -> 16;
            case INTEGER -> 32;
            case BIGINT -> 64;
            case REAL -> 24;
            case DOUBLE -> 53;
            case DECIMAL -> type.precision();
            default -> null;
        };
    }

    static @Nullable Integer radix(DataType type) {
        return type.kind().isNumeric()
                ? Integer.valueOf(type.kind() == TypeKind.DECIMAL || type.kind() == TypeKind.NUMERIC ? 10 : 2)
                : null;
    }

    static @Nullable Integer scale(DataType type) {
        return type.kind().isExact() ? Integer.valueOf(type.scale()) : null;
    }

    static @Nullable Integer fractionalDigits(DataType type) {
        return switch (type.kind()) {
            case DATE, TIME, TIMESTAMP, TIMESTAMP_TZ -> type.precision();
            case INTERVAL -> DataType.MAX_TIME_PRECISION;
            default -> null;
        };
    }
}
