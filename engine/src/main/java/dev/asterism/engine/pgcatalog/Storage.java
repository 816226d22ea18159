package dev.asterism.engine.pgcatalog;

import dev.asterism.engine.oid.BuiltInType;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.EnumType;

/**
 * How PostgreSQL would store the values of a type. Asterism stores them otherwise, but clients compare a column's facts
 * with its type's, and write out what differs.
 *
 * @param length negative if it varies
 * @param collation the oid of the default one for text, and else 0
 */
record Storage(int length, String strategy, long collation) {
    static final long DEFAULT_COLLATION = 100;

    private static final Storage OF_ENUM = new Storage(Integer.BYTES, "p", 0);

    static Storage of(DataType type) {
        Storage element =
                ArrayType.elementOf(type) instanceof EnumType ? OF_ENUM : of(BuiltInType.of(ArrayType.elementOf(type)));
        return type instanceof ArrayType ? element.ofArray() : element;
    }

    static Storage of(BuiltInType type) {
        return new Storage(
                type.length(),
                type == BuiltInType.NUMERIC ? "m" : type.length() == -1 ? "x" : "p",
                type.category() == 'S' ? DEFAULT_COLLATION : 0);
    }

    Storage ofArray() {
        return new Storage(-1, "x", collation);
    }

    boolean isByValue() {
        return length > 0 && length <= Long.BYTES;
    }

    String alignment() {
        return switch (length) {
            case Byte.BYTES -> "c";
            case Short.BYTES -> "s";
            case Long.BYTES -> "d";
            default -> "i";
        };
    }
}
