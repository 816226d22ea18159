package dev.asterism.storage.vector;

import dev.asterism.storage.type.Layout;
import org.jspecify.annotations.Nullable;

/**
 * Values of the {@link Layout#WIDE} layout. While every value fits in 64 bits the high halves may be left out, so that
 * wide decimals cost what short ones do.
 */
public final class WideVector extends FlatVector {
    private final long @Nullable [] highs;
    private final long[] lows;

    public WideVector(long @Nullable [] highs, long[] lows, int size, long @Nullable [] nulls) {
        super(size, nulls);
        this.highs = highs;
        this.lows = lows;
    }

    /** The high halves; null when each is the sign of its low half. */
    public long @Nullable [] highs() {
        return highs;
    }

    public long[] lows() {
        return lows;
    }

    public long high(int row) {
        return highs == null ? lows[row] >> 63 : highs[row];
    }

    @Override
    public Layout layout() {
        return Layout.WIDE;
    }

    @Override
    public WideVector withNulls(long @Nullable [] nulls) {
        return new WideVector(highs, lows, size(), nulls);
    }

    @Override
    public int compare(int row, FlatVector other, int otherRow) {
        WideVector that = (WideVector) other;
        int order = Long.compare(high(row), that.high(otherRow));
        return order != 0 ? order : Long.compareUnsigned(lows[row], that.lows[otherRow]);
    }

    @Override
    public WideVector gather(int[] rows, int count) {
        return new WideVector(
                highs == null ? null : LongVector.gather(highs, rows, count),
                LongVector.gather(lows, rows, count),
                count,
                Bitmaps.gather(nulls(), rows, count));
    }

    @Override
    long valueBytes() {
        return 8L * lows.length + (highs == null ? 0 : 8L * highs.length);
    }
}
