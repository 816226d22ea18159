package dev.asterism.storage.type;

import dev.asterism.storage.error.AsterismException;
import java.util.List;

/** An array of one dimension, which starts at 1. Any element may be NULL. */
public record ArrayType(DataType element) implements DataType {
    public static final ArrayType OF_TEXT = new ArrayType(DataType.VARCHAR);

    public ArrayType {
        if (element instanceof ArrayType) {
            throw severalDimensions();
        }
    }

    /** The type of an array's elements, or any other type itself. */
    public static DataType elementOf(DataType type) {
        return type instanceof ArrayType array ? array.element : type;
    }

    public static AsterismException severalDimensions() {
        return AsterismException.unsupported("an array of several dimensions");
    }

    public static AsterismException otherLowerBound() {
        return AsterismException.unsupported("an array that does not start at 1");
    }

    @Override
    public TypeKind kind() {
        return TypeKind.ARRAY;
    }

    @Override
    public int precision() {
        return 0;
    }

    @Override
    public int scale() {
        return 0;
    }

    @Override
    public Layout layout() {
        return Layout.BYTES;
    }

    @Override
    public List<DataType> parts() {
        return List.of(element);
    }

    @Override
    public String toString() {
        return element + "[]";
    }
}
