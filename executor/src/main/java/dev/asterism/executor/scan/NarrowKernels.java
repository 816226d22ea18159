package dev.asterism.executor.scan;

import dev.asterism.storage.block.NarrowBlock;

/**
 * The filter loops over narrow blocks. Each writes the rows that pass to {@code rows}, without branching, and returns
 * how many. With {@code count} equal to the block's size they test every row and ignore what {@code rows} holds. They
 * take no notice of NULLs.
 */
final class NarrowKernels {
    private NarrowKernels() {}

    /** Keeps offsets from {@code low} to {@code high}, neither of them negative. */
    static int between(NarrowBlock block, int low, int high, int[] rows, int count) {
        boolean all = count == block.rowCount();
        if (block instanceof NarrowBlock.OfBytes bytes) {
            return all ? between(bytes.offsets(), low, high, rows) : between(bytes.offsets(), low, high, rows, count);
        }
        if (block instanceof NarrowBlock.OfChars chars) {
            return all ? between(chars.offsets(), low, high, rows) : between(chars.offsets(), low, high, rows, count);
        }
        int[] ints = ((NarrowBlock.OfInts) block).offsets();
        return all ? between(ints, low, high, rows) : between(ints, low, high, rows, count);
    }

    /** Keeps offsets whose bit, counted from {@code first}, is set. The bitmap has a bit for each of them. */
    static int among(NarrowBlock block, long[] bits, int first, int[] rows, int count) {
        boolean all = count == block.rowCount();
        if (block instanceof NarrowBlock.OfBytes bytes) {
            return all ? among(bytes.offsets(), bits, first, rows) : among(bytes.offsets(), bits, first, rows, count);
        }
        if (block instanceof NarrowBlock.OfChars chars) {
            return all ? among(chars.offsets(), bits, first, rows) : among(chars.offsets(), bits, first, rows, count);
        }
        int[] ints = ((NarrowBlock.OfInts) block).offsets();
        return all ? among(ints, bits, first, rows) : among(ints, bits, first, rows, count);
    }

    private static int isBetween(int offset, int low, int high) {
        return ~((offset - low) | (high - offset)) >>> 31;
    }

    private static int bit(long[] bits, int index) {
        return (int) (bits[index >>> 6] >>> index) & 1;
    }

    private static int between(byte[] offsets, int low, int high, int[] rows) {
        int kept = 0;
        for (int row = 0; row < offsets.length; row++) {
            rows[kept] = row;
            kept += isBetween(offsets[row] & 0xFF, low, high);
        }
        return kept;
    }

    private static int between(byte[] offsets, int low, int high, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += isBetween(offsets[row] & 0xFF, low, high);
        }
        return kept;
    }

    private static int between(char[] offsets, int low, int high, int[] rows) {
        int kept = 0;
        for (int row = 0; row < offsets.length; row++) {
            rows[kept] = row;
            kept += isBetween(offsets[row], low, high);
        }
        return kept;
    }

    private static int between(char[] offsets, int low, int high, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += isBetween(offsets[row], low, high);
        }
        return kept;
    }

    private static int between(int[] offsets, int low, int high, int[] rows) {
        int kept = 0;
        for (int row = 0; row < offsets.length; row++) {
            rows[kept] = row;
            kept += isBetween(offsets[row], low, high);
        }
        return kept;
    }

    private static int between(int[] offsets, int low, int high, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += isBetween(offsets[row], low, high);
        }
        return kept;
    }

    private static int among(byte[] offsets, long[] bits, int first, int[] rows) {
        int kept = 0;
        for (int row = 0; row < offsets.length; row++) {
            rows[kept] = row;
            kept += bit(bits, first + (offsets[row] & 0xFF));
        }
        return kept;
    }

    private static int among(byte[] offsets, long[] bits, int first, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += bit(bits, first + (offsets[row] & 0xFF));
        }
        return kept;
    }

    private static int among(char[] offsets, long[] bits, int first, int[] rows) {
        int kept = 0;
        for (int row = 0; row < offsets.length; row++) {
            rows[kept] = row;
            kept += bit(bits, first + offsets[row]);
        }
        return kept;
    }

    private static int among(char[] offsets, long[] bits, int first, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += bit(bits, first + offsets[row]);
        }
        return kept;
    }

    private static int among(int[] offsets, long[] bits, int first, int[] rows) {
        int kept = 0;
        for (int row = 0; row < offsets.length; row++) {
            rows[kept] = row;
            kept += bit(bits, first + offsets[row]);
        }
        return kept;
    }

    private static int among(int[] offsets, long[] bits, int first, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += bit(bits, first + offsets[row]);
        }
        return kept;
    }
}
