package dev.asterism.storage.block;

import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.LongVector;
import org.jspecify.annotations.Nullable;

/**
 * Values of the {@link Layout#LONG} layout as unsigned offsets from a base, in 1, 2 or 4 bytes. Values that spread
 * wider go in a {@link PlainBlock}. The offset of a NULL is 0.
 */
public abstract sealed class NarrowBlock implements Block {
    private static final int LINE_BYTES = 64;

    private final long base;
    private final int maxOffset;
    private final int rowCount;
    private final long @Nullable [] nulls;

    private NarrowBlock(long base, int maxOffset, int rowCount, long @Nullable [] nulls) {
        this.base = base;
        this.maxOffset = maxOffset;
        this.rowCount = rowCount;
        this.nulls = nulls;
    }

    public final long base() {
        return base;
    }

    /** No offset is larger, and none is negative. */
    public final int maxOffset() {
        return maxOffset;
    }

    public final long @Nullable [] nulls() {
        return nulls;
    }

    /** One row's value. Loops work on the offsets instead. */
    public abstract long get(int row);

    /**
     * Brings the offsets into the processor's cache, for a loop over all of them. Reading one in each line has many more
     * misses under way at once than such a loop has. The caller must store the result, or the reads are optimized away.
     */
    public abstract int prefetch();

    /** Writes the offsets of {@code count} consecutive rows. */
    public abstract void offsetsOf(int from, int count, int[] found);

    /** Writes the offsets of the rows that {@code count} consecutive entries name. */
    public abstract void offsetsOf(int[] rows, int from, int count, int[] found);

    abstract int width();

    abstract void decode(long[] values);

    abstract void decode(int[] rows, long[] values);

    abstract void decode(int[] values);

    abstract void decode(int[] rows, int[] values);

    /** Every value, of a block whose values fit an {@code int}, as dictionary codes do. */
    final int[] loadInts() {
        int[] values = new int[rowCount];
        decode(values);
        return values;
    }

    final int[] gatherInts(int[] rows, int count) {
        int[] values = new int[count];
        decode(rows, values);
        return values;
    }

    @Override
    public final int rowCount() {
        return rowCount;
    }

    @Override
    public final long retainedBytes() {
        return 96 + (long) width() * rowCount + (nulls == null ? 0 : 8L * nulls.length);
    }

    @Override
    public final LongVector load() {
        long[] values = new long[rowCount];
        decode(values);
        return new LongVector(values, rowCount, nulls);
    }

    @Override
    public final LongVector gather(int[] rows, int count) {
        long[] values = new long[count];
        decode(rows, values);
        return new LongVector(values, count, Bitmaps.gather(nulls, rows, count));
    }

    /** One byte for each row. */
    public static final class OfBytes extends NarrowBlock {
        private final byte[] offsets;

        public OfBytes(long base, int maxOffset, byte[] offsets, long @Nullable [] nulls) {
            super(base, maxOffset, offsets.length, nulls);
            this.offsets = offsets;
        }

        public byte[] offsets() {
            return offsets;
        }

        @Override
        public long get(int row) {
            return base() + (offsets[row] & 0xFF);
        }

        @Override
        public int prefetch() {
            int sum = 0;
            for (int i = 0; i < offsets.length; i += LINE_BYTES / Byte.BYTES) {
                sum += offsets[i];
            }
            return sum;
        }

        @Override
        public void offsetsOf(int from, int count, int[] found) {
            for (int i = 0; i < count; i++) {
                found[i] = offsets[from + i] & 0xFF;
            }
        }

        @Override
        public void offsetsOf(int[] rows, int from, int count, int[] found) {
            for (int i = 0; i < count; i++) {
                found[i] = offsets[rows[from + i]] & 0xFF;
            }
        }

        @Override
        int width() {
            return Byte.BYTES;
        }

        @Override
        void decode(long[] values) {
            long base = base();
            for (int i = 0; i < values.length; i++) {
                values[i] = base + (offsets[i] & 0xFF);
            }
        }

        @Override
        void decode(int[] rows, long[] values) {
            long base = base();
            for (int i = 0; i < values.length; i++) {
                values[i] = base + (offsets[rows[i]] & 0xFF);
            }
        }

        @Override
        void decode(int[] values) {
            int base = (int) base();
            for (int i = 0; i < values.length; i++) {
                values[i] = base + (offsets[i] & 0xFF);
            }
        }

        @Override
        void decode(int[] rows, int[] values) {
            int base = (int) base();
            for (int i = 0; i < values.length; i++) {
                values[i] = base + (offsets[rows[i]] & 0xFF);
            }
        }
    }

    /** Two bytes for each row. */
    public static final class OfChars extends NarrowBlock {
        private final char[] offsets;

        public OfChars(long base, int maxOffset, char[] offsets, long @Nullable [] nulls) {
            super(base, maxOffset, offsets.length, nulls);
            this.offsets = offsets;
        }

        public char[] offsets() {
            return offsets;
        }

        @Override
        public long get(int row) {
            return base() + offsets[row];
        }

        @Override
        public int prefetch() {
            int sum = 0;
            for (int i = 0; i < offsets.length; i += LINE_BYTES / Character.BYTES) {
                sum += offsets[i];
            }
            return sum;
        }

        @Override
        public void offsetsOf(int from, int count, int[] found) {
            for (int i = 0; i < count; i++) {
                found[i] = offsets[from + i];
            }
        }

        @Override
        public void offsetsOf(int[] rows, int from, int count, int[] found) {
            for (int i = 0; i < count; i++) {
                found[i] = offsets[rows[from + i]];
            }
        }

        @Override
        int width() {
            return Character.BYTES;
        }

        @Override
        void decode(long[] values) {
            long base = base();
            for (int i = 0; i < values.length; i++) {
                values[i] = base + offsets[i];
            }
        }

        @Override
        void decode(int[] rows, long[] values) {
            long base = base();
            for (int i = 0; i < values.length; i++) {
                values[i] = base + offsets[rows[i]];
            }
        }

        @Override
        void decode(int[] values) {
            int base = (int) base();
            for (int i = 0; i < values.length; i++) {
                values[i] = base + offsets[i];
            }
        }

        @Override
        void decode(int[] rows, int[] values) {
            int base = (int) base();
            for (int i = 0; i < values.length; i++) {
                values[i] = base + offsets[rows[i]];
            }
        }
    }

    /** Four bytes for each row. */
    public static final class OfInts extends NarrowBlock {
        private final int[] offsets;

        public OfInts(long base, int maxOffset, int[] offsets, long @Nullable [] nulls) {
            super(base, maxOffset, offsets.length, nulls);
            this.offsets = offsets;
        }

        public int[] offsets() {
            return offsets;
        }

        @Override
        public long get(int row) {
            return base() + offsets[row];
        }

        @Override
        public int prefetch() {
            int sum = 0;
            for (int i = 0; i < offsets.length; i += LINE_BYTES / Integer.BYTES) {
                sum += offsets[i];
            }
            return sum;
        }

        @Override
        public void offsetsOf(int from, int count, int[] found) {
            System.arraycopy(offsets, from, found, 0, count);
        }

        @Override
        public void offsetsOf(int[] rows, int from, int count, int[] found) {
            for (int i = 0; i < count; i++) {
                found[i] = offsets[rows[from + i]];
            }
        }

        @Override
        int width() {
            return Integer.BYTES;
        }

        @Override
        void decode(long[] values) {
            long base = base();
            for (int i = 0; i < values.length; i++) {
                values[i] = base + offsets[i];
            }
        }

        @Override
        void decode(int[] rows, long[] values) {
            long base = base();
            for (int i = 0; i < values.length; i++) {
                values[i] = base + offsets[rows[i]];
            }
        }

        @Override
        void decode(int[] values) {
            int base = (int) base();
            for (int i = 0; i < values.length; i++) {
                values[i] = base + offsets[i];
            }
        }

        @Override
        void decode(int[] rows, int[] values) {
            int base = (int) base();
            for (int i = 0; i < values.length; i++) {
                values[i] = base + offsets[rows[i]];
            }
        }
    }
}
