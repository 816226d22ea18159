package dev.asterism.storage.vector;

import dev.asterism.storage.type.Layout;

/**
 * An immutable column of values, which threads may share. Dispatch on the form once for a batch, or call {@link
 * #flatten}; then loop over primitive arrays.
 */
public sealed interface Vector extends ColumnSource permits FlatVector, DictionaryVector, ConstantVector {
    int size();

    Layout layout();

    boolean isNull(int row);

    /** False only when no row is NULL. */
    boolean mayHaveNulls();

    /** The same values with one array slot for each row. */
    FlatVector flatten();

    /** Heap bytes that this vector keeps alive. */
    long retainedBytes();

    @Override
    default Vector load() {
        return this;
    }
}
