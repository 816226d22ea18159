package dev.asterism.executor.fuse;

import dev.asterism.executor.pipeline.StoredRows;
import dev.asterism.storage.block.NarrowBlock;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.Rows;
import org.jspecify.annotations.Nullable;

/**
 * Walks through the selected rows of a block, a strip at a time. A strip is short enough for its columns to stay in the
 * processor's nearest cache. Where most rows are selected, strips hold all the rows, and the others are <i>masked</i>.
 * For one thread.
 */
public final class Strip {
    public static final int MAX_ROWS = 1024;

    /** Masking a row costs about as much as picking out this many. */
    private static final int MASKING_COST = 4;

    private final long[] bits = Bitmaps.allocate(MAX_ROWS);
    private final int[] offsets = new int[MAX_ROWS];

    /** Never read. See {@link NarrowBlock#prefetch}. */
    @SuppressWarnings("UnusedVariable")
    private int prefetched;

    /** Null when strips hold consecutive rows. */
    private int @Nullable [] rows;

    /** The selected rows; null unless some of those in the strips are not. */
    private long @Nullable [] mask;

    private int blockRows;
    private int total;
    private int from;
    private int count;

    /** Goes to before the first of so many consecutive rows. */
    public void start(int rowCount) {
        rows = null;
        mask = null;
        blockRows = rowCount;
        total = rowCount;
        from = 0;
        count = 0;
    }

    /** Goes to before the first of a block's selected rows. */
    public void start(StoredRows block) {
        start(block.rowCount());
        int dropped = block.rowCount() - block.selected();
        if (dropped == 0) {
            return;
        }
        mask = dropped * MASKING_COST <= block.rowCount() ? block.mask() : null;
        if (mask == null) {
            rows = block.rows();
            total = block.selected();
        }
    }

    /** Moves to the next strip; false if there is none. */
    public boolean next() {
        from += count;
        count = Math.min(MAX_ROWS, total - from);
        return count > 0;
    }

    int blockRows() {
        return blockRows;
    }

    /** The rows in all the strips together. */
    int total() {
        return total;
    }

    /** The rows in the strips before this one. */
    public int from() {
        return from;
    }

    public int count() {
        return count;
    }

    /** Writes the offsets of the strip's rows. */
    public void read(NarrowBlock block, int[] out) {
        int[] listed = rows;
        if (listed != null) {
            block.offsetsOf(listed, from, count, out);
            return;
        }
        if (from == 0) {
            prefetched = block.prefetch();
        }
        block.offsetsOf(from, count, out);
    }

    /** Writes the values of the strip's rows. */
    void read(NarrowBlock block, long[] out) {
        read(block, offsets);
        widen(offsets, count, block.base(), out);
    }

    void read(long[] values, long[] out) {
        int[] listed = rows;
        if (listed == null) {
            System.arraycopy(values, from, out, 0, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            out[i] = values[listed[from + i]];
        }
    }

    /** A number that no value in any of the strips exceeds in size by more than one. */
    long magnitude(long[] values) {
        int[] listed = rows;
        long all = 0;
        for (int i = 0; i < total; i++) {
            long value = values[listed == null ? i : listed[i]];
            all |= value ^ (value >> 63);
        }
        return all;
    }

    /** Writes the positions in the strip of the rows that are masked, and returns how many they are. */
    int findMasked(int[] positions) {
        return mask == null ? 0 : findConsecutive(mask, -1, positions);
    }

    /** The same for the rows whose bit is set in a bitmap of the block. */
    public int find(long @Nullable [] bitmap, int[] positions) {
        int[] listed = rows;
        if (bitmap == null) {
            return 0;
        }
        if (listed == null) {
            return findConsecutive(bitmap, 0, positions);
        }
        int found = 0;
        for (int i = 0; i < count; i++) {
            if (Bitmaps.get(bitmap, listed[from + i])) {
                positions[found++] = i;
            }
        }
        return found;
    }

    private int findConsecutive(long[] bitmap, long flip, int[] positions) {
        int words = Bitmaps.words(count);
        for (int word = 0; word < words; word++) {
            bits[word] = bitmap[from / Long.SIZE + word] ^ flip;
        }
        bits[words - 1] &= -1L >>> -count;
        return Rows.of(bits, count, positions);
    }

    private static void widen(int[] offsets, int count, long base, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = base + offsets[i];
        }
    }
}
