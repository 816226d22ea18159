package dev.asterism.storage.vector;

import dev.asterism.storage.type.Layout;
import org.jspecify.annotations.Nullable;

/** Values of the {@link Layout#LONG} layout. */
public final class LongVector extends FlatVector {
    private final long[] values;

    public LongVector(long[] values, int size, long @Nullable [] nulls) {
        super(size, nulls);
        this.values = values;
    }

    public static LongVector of(long... values) {
        return new LongVector(values, values.length, null);
    }

    public long[] values() {
        return values;
    }

    @Override
    public Layout layout() {
        return Layout.LONG;
    }

    @Override
    public LongVector withNulls(long @Nullable [] nulls) {
        return new LongVector(values, size(), nulls);
    }

    @Override
    public int compare(int row, FlatVector other, int otherRow) {
        return Long.compare(values[row], ((LongVector) other).values[otherRow]);
    }

    @Override
    public LongVector gather(int[] rows, int count) {
        return new LongVector(gather(values, rows, count), count, Bitmaps.gather(nulls(), rows, count));
    }

    static long[] gather(long[] values, int[] rows, int count) {
        long[] gathered = new long[count];
        for (int i = 0; i < count; i++) {
            gathered[i] = values[rows[i]];
        }
        return gathered;
    }

    @Override
    long valueBytes() {
        return 8L * values.length;
    }
}
