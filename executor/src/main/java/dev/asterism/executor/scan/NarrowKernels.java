package dev.asterism.executor.scan;

import dev.asterism.storage.block.NarrowBlock;

/** The filter loops over narrow blocks. Each sets a flag for each row that it tests, and takes no notice of NULLs. */
final class NarrowKernels {
    private NarrowKernels() {}

    /** Tests every row for an offset from {@code low} to {@code high}, neither of them negative. */
    static void between(NarrowBlock block, int low, int high, byte[] flags) {
        if (block instanceof NarrowBlock.OfBytes bytes) {
            between(bytes.offsets(), low, high, flags);
        } else if (block instanceof NarrowBlock.OfChars chars) {
            between(chars.offsets(), low, high, flags);
        } else {
            between(((NarrowBlock.OfInts) block).offsets(), block.rowCount(), low, high, flags);
        }
    }

    /** Tests every row for an offset whose bit, counted from {@code first}, is set. The bitmap has a bit for each. */
    static void among(NarrowBlock block, long[] bits, int first, byte[] flags) {
        if (block instanceof NarrowBlock.OfBytes bytes) {
            among(bytes.offsets(), bits, first, flags);
        } else if (block instanceof NarrowBlock.OfChars chars) {
            among(chars.offsets(), bits, first, flags);
        } else {
            among(((NarrowBlock.OfInts) block).offsets(), block.rowCount(), bits, first, flags);
        }
    }

    /**
     * As {@link #among}, with a byte of 0 or 1 for each value in the place of a bit, and writing a bit for each row in the
     * place of a flag. That takes half the instructions. The table's length is a power of two, so that no index is checked.
     */
    static void amongBytes(char[] offsets, byte[] table, int first, byte[] bits) {
        if (table.length == 0) {
            return;
        }
        int whole = offsets.length & -Byte.SIZE;
        for (int row = 0; row < whole; row += Byte.SIZE) {
            int low = pair(offsets, row, table, first) + 4 * pair(offsets, row + 2, table, first);
            int high = pair(offsets, row + 4, table, first) + 4 * pair(offsets, row + 6, table, first);
            bits[row >>> 3] = (byte) (low + 16 * high);
        }
        int last = 0;
        for (int row = offsets.length - 1; row >= whole; row--) {
            last = 2 * last + table[first + offsets[row]];
        }
        bits[whole >>> 3] = (byte) last;
    }

    private static int pair(char[] offsets, int row, byte[] table, int first) {
        return entry(table, first + offsets[row]) + 2 * entry(table, first + offsets[row + 1]);
    }

    private static int entry(byte[] table, int index) {
        return table[index & (table.length - 1)];
    }

    private static byte isBetween(int offset, int low, int high) {
        return (byte) (~((offset - low) | (high - offset)) >>> 31);
    }

    private static byte bit(long[] bits, int index) {
        return (byte) ((bits[index >>> 6] >>> index) & 1);
    }

    private static void between(byte[] offsets, int low, int high, byte[] flags) {
        for (int row = 0; row < offsets.length; row++) {
            flags[row] = isBetween(offsets[row] & 0xFF, low, high);
        }
    }

    private static void between(char[] offsets, int low, int high, byte[] flags) {
        for (int row = 0; row < offsets.length; row++) {
            flags[row] = isBetween(offsets[row], low, high);
        }
    }

    static void between(int[] offsets, int count, int low, int high, byte[] flags) {
        for (int row = 0; row < count; row++) {
            flags[row] = isBetween(offsets[row], low, high);
        }
    }

    private static void among(byte[] offsets, long[] bits, int first, byte[] flags) {
        for (int row = 0; row < offsets.length; row++) {
            flags[row] = bit(bits, first + (offsets[row] & 0xFF));
        }
    }

    private static void among(char[] offsets, long[] bits, int first, byte[] flags) {
        for (int row = 0; row < offsets.length; row++) {
            flags[row] = bit(bits, first + offsets[row]);
        }
    }

    static void among(int[] offsets, int count, long[] bits, int first, byte[] flags) {
        for (int row = 0; row < count; row++) {
            flags[row] = bit(bits, first + offsets[row]);
        }
    }
}
