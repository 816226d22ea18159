package dev.asterism.executor.scan;

import dev.asterism.storage.block.NarrowBlock;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.Flags;
import dev.asterism.storage.vector.Rows;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a block that have passed the filters so far. While they are many they are a bitmap, and a filter tests the
 * whole block; once they are few they are a list, and it tests only those. For one thread.
 */
final class Selection {
    /** Vector instructions test a whole block in the time that picking out one row in this many takes. */
    private static final int SIMD_ADVANTAGE = 24;

    private static final int SCALAR_ADVANTAGE = 2;

    /** Vector instructions go through a whole bitmap in the time that finding one set bit in this many takes. */
    private static final int LISTING_ADVANTAGE = 128;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final @Nullable SimdKernels simd;

    /** The same kernels, if the registers are wide. */
    private final @Nullable SimdKernels wide;

    private final Flags flags = new Flags();
    private long[] bitmap = {};
    private int[] rows = {};
    private byte[] verdicts = {};

    /** The offsets of the listed rows. Fetching them in a pass of its own lets the cache misses overlap. */
    private int[] offsets = {};

    /** Never read. See {@link NarrowBlock#prefetch}. */
    @SuppressWarnings("UnusedVariable")
    private int prefetched;

    private boolean listed;
    private int rowCount;
    private int count;

    Selection(@Nullable SimdKernels simd) {
        this.simd = simd;
        wide = simd != null && simd.isWide() ? simd : null;
    }

    void selectAll(int blockRows) {
        rowCount = blockRows;
        count = blockRows;
        listed = false;
        int words = Bitmaps.words(blockRows);
        if (bitmap.length < words) {
            bitmap = new long[words];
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
        if (!listed && rows.length < count + Long.SIZE) {
            // Vector instructions read and write past the last row.
            rows = new int[Math.min(2 * count, rowCount) + Long.SIZE];
            offsets = new int[rows.length];
        }
        if (wide != null && isDense(LISTING_ADVANTAGE)) {
            wide.list(bitmap, Bitmaps.words(rowCount), rows);
        } else if (!listed) {
            Rows.of(bitmap, rowCount, rows);
        }
        listed = true;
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
        return simd != null && isDense(SCALAR_ADVANTAGE);
    }

    void keepBetween(NarrowBlock values, int lowOffset, int highOffset) {
        if (simd != null && isDense(SIMD_ADVANTAGE)) {
            prefetched = values.prefetch();
            simd.keepBetween(values, lowOffset, highOffset, bitmap);
            recount();
        } else if (isDense(SCALAR_ADVANTAGE)) {
            prefetched = values.prefetch();
            NarrowKernels.between(values, lowOffset, highOffset, flags.start(rowCount));
            maskFlagged();
        } else {
            values.offsetsOf(rows(), 0, count, offsets);
            NarrowKernels.between(offsets, count, lowOffset, highOffset, flags.start(count));
            keepFlagged();
        }
        drop(values.nulls());
    }

    /** Runs {@link SimdKernels#keepFolded}, or returns false if the block or the selection does not suit it. */
    boolean keepFolded(NarrowBlock values, short[] folded, int firstBit) {
        if (wide == null || values instanceof NarrowBlock.OfInts || !isDense(SIMD_ADVANTAGE)) {
            return false;
        }
        prefetched = values.prefetch();
        wide.keepFolded(values, folded, firstBit, bitmap);
        recount();
        drop(values.nulls());
        return true;
    }

    /** Whether a scalar test would now run over the whole block. */
    boolean testsWholeBlock() {
        return isDense(SCALAR_ADVANTAGE);
    }

    /** Only while this {@link #testsWholeBlock}. See {@link NarrowKernels#amongBytes}. */
    void keepAmong(NarrowBlock.OfChars values, byte[] table, int first) {
        prefetched = values.prefetch();
        if (verdicts.length <= bitmap.length * Long.BYTES) {
            verdicts = new byte[bitmap.length * Long.BYTES + 1];
        }
        NarrowKernels.amongBytes(values.offsets(), table, first, verdicts);
        for (int word = 0, words = Bitmaps.words(rowCount); word < words; word++) {
            bitmap[word] &= (long) LONGS.get(verdicts, word * Long.BYTES);
        }
        recount();
        SimdWarmUp.tested(rowCount);
        drop(values.nulls());
    }

    void keepAmong(NarrowBlock values, long[] bits, int firstBit) {
        if (isDense(SCALAR_ADVANTAGE)) {
            prefetched = values.prefetch();
            NarrowKernels.among(values, bits, firstBit, flags.start(rowCount));
            maskFlagged();
        } else {
            values.offsetsOf(rows(), 0, count, offsets);
            NarrowKernels.among(offsets, count, bits, firstBit, flags.start(count));
            keepFlagged();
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

    private void maskFlagged() {
        mask(flags.bitmap(), 0);
        SimdWarmUp.tested(rowCount);
    }

    private void keepFlagged() {
        count = wide == null ? flags.keep(rows) : wide.keep(flags.bitmap(), Bitmaps.words(count), rows);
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
