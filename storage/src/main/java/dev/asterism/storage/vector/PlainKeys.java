package dev.asterism.storage.vector;

import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.EnumType;
import dev.asterism.storage.type.TypeKind;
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
        // A bound that was cut short is no JSON, and no label's rank.
        boolean mayBeCut =
                type.kind() == TypeKind.JSON || (type instanceof EnumType labelled && !labelled.hasShortRanks());
        return (type.parts().isEmpty() && !mayBeCut) ? Values.read(type, bounds, row) : null;
    }
}
