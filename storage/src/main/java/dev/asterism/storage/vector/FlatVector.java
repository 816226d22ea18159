package dev.asterism.storage.vector;

import org.jspecify.annotations.Nullable;

/**
 * A vector with one slot for each row. Its arrays may be longer than it is, and nobody writes to them once it is made.
 * The slot of a NULL holds an arbitrary value, so an operation that can fail must skip it.
 */
public abstract sealed class FlatVector implements Vector permits LongVector, DoubleVector, WideVector, BytesVector {
    static final int OVERHEAD_BYTES = 64;

    private final int size;
    private final long @Nullable [] nulls;

    FlatVector(int size, long @Nullable [] nulls) {
        this.size = size;
        this.nulls = nulls;
    }

    /** A bitmap of the NULL rows, with no bit set past the last row; null when there are none. */
    public final long @Nullable [] nulls() {
        return nulls;
    }

    /** The same slots under another bitmap of NULLs. */
    public abstract FlatVector withNulls(long @Nullable [] nulls);

    /** Orders two values that are not NULL, as their {@link Layout} says. */
    public abstract int compare(int row, FlatVector other, int otherRow);

    @Override
    public abstract FlatVector gather(int[] rows, int count);

    abstract long valueBytes();

    @Override
    public final int size() {
        return size;
    }

    @Override
    public final boolean isNull(int row) {
        return nulls != null && Bitmaps.get(nulls, row);
    }

    @Override
    public final boolean mayHaveNulls() {
        return nulls != null;
    }

    @Override
    public final FlatVector flatten() {
        return this;
    }

    @Override
    public final long retainedBytes() {
        return OVERHEAD_BYTES + valueBytes() + (nulls == null ? 0 : 8L * nulls.length);
    }
}
