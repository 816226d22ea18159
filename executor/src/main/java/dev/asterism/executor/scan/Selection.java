package dev.asterism.executor.scan;

import dev.asterism.storage.block.NarrowBlock;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.Flags;
import dev.asterism.storage.vector.Rows;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a block that have passed the filters so far. While they are many they are a bitmap, and a filter tests the
 * whole block; once they are few they are a list, and it tests only those. For one thread.
 */
final class Selection {
    /** Vector instructions test a whole block in the time that picking out one row in this many takes. */
    private static final int SIMD_ADVANTAGE = 12;

    private static final int SCALAR_ADVANTAGE = 2;

    private final Flags flags = new Flags();
    private long[] bitmap = {};
    private int[] rows = {};
    private boolean listed;
    private int rowCount;
    private int count;

    void selectAll(int blockRows) {
        rowCount = blockRows;
        count = blockRows;
        listed = false;
        int words = Bitmaps.words(blockRows);
        if (bitmap.length < words) {
            bitmap = new long[words];
            rows = new int[words * Long.SIZE];
        }
        Arrays.fill(bitmap, 0, words, -1);
        if (blockRows % Long.SIZE != 0) {
            bitmap[words - 1] = (1L << blockRows) - 1;
        }
    }

    int count() {
        return count;
    }

    /** The selected rows, ascending, for a filter to thin in place before it calls {@link #keep}. */
    int[] rows() {
        if (!listed) {
            Rows.of(bitmap, rowCount, rows);
            listed = true;
        }
        return rows;
    }

    /** The selected rows as a bitmap; null once they have been listed. */
    long @Nullable [] bitmap() {
        return listed ? null : bitmap;
    }

    /** Keeps the first {@code kept} of {@link #rows}. */
    void keep(int kept) {
        count = kept;
        listed = true;
    }

    /** Whether {@link #keepBetween} would now cost a fraction of what {@link #keepAmong} does. */
    boolean testsRangesCheaply() {
        return SimdRanges.FASTER != null && isDense(SCALAR_ADVANTAGE);
    }

    void keepBetween(NarrowBlock values, int lowOffset, int highOffset) {
        SimdRanges simd = SimdRanges.FASTER;
        if (simd != null && isDense(SIMD_ADVANTAGE)) {
            simd.keepBetween(values, lowOffset, highOffset, bitmap);
            recount();
        } else if (isDense(SCALAR_ADVANTAGE)) {
            NarrowKernels.between(values, lowOffset, highOffset, flags.start(rowCount));
            mask(flags.bitmap(), 0);
        } else {
            NarrowKernels.between(values, lowOffset, highOffset, rows(), count, flags.start(count));
            count = flags.keep(rows);
        }
        drop(values.nulls());
    }

    void keepAmong(NarrowBlock values, long[] bits, int firstBit) {
        if (isDense(SCALAR_ADVANTAGE)) {
            NarrowKernels.among(values, bits, firstBit, flags.start(rowCount));
            mask(flags.bitmap(), 0);
        } else {
            NarrowKernels.among(values, bits, firstBit, rows(), count, flags.start(count));
            count = flags.keep(rows);
        }
        drop(values.nulls());
    }

    /** Drops the rows whose bit is set. */
    void drop(long @Nullable [] dropped) {
        if (dropped == null) {
            return;
        }
        if (listed) {
            count = Rows.without(dropped, rows, count, rows);
        } else {
            mask(dropped, -1);
        }
    }

    private boolean isDense(int advantage) {
        return !listed && count * advantage > rowCount;
    }

    private void mask(long[] other, long flip) {
        for (int word = 0, words = Bitmaps.words(rowCount); word < words; word++) {
            bitmap[word] &= other[word] ^ flip;
        }
        recount();
    }

    private void recount() {
        int total = 0;
        for (int word = 0, words = Bitmaps.words(rowCount); word < words; word++) {
            total += Long.bitCount(bitmap[word]);
        }
        count = total;
    }
}
