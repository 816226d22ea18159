package dev.asterism.storage.vector;

import dev.asterism.storage.type.DataType;
import org.jspecify.annotations.Nullable;

/** The key form of a type whose values are their own keys. */
final class PlainKeys implements KeyForm {
    static final KeyForm FORM = new PlainKeys();

    @Override
    public FlatVector keys(FlatVector values) {
        return values;
    }

    @Override
    public int compare(FlatVector values, int row, FlatVector others, int otherRow) {
        return values.compare(row, others, otherRow);
    }

    @Override
    public @Nullable Object valueOfBound(DataType type, FlatVector bounds, int row) {
        return type.parts().isEmpty() ? Values.read(type, bounds, row) : null;
    }
}
