package dev.asterism.storage.extent;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Remembers the dictionary codes of some short values. Such a value is two words, which are quicker to compare than bytes
 * are to hash, and most columns that have a dictionary hold only a few of them.
 */
final class ShortValueCodes {
    static final int UNKNOWN = -1;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int SLOT_BITS = 8;
    /** The last byte of the second word holds one more than the length, so no value looks like an empty slot. */
    private static final int LONGEST = 2 * Long.BYTES - 1;

    private final long[] words = new long[2 << SLOT_BITS];
    private final int[] codes = new int[1 << SLOT_BITS];
    /** The slot that waits for the code of the value last asked for; -1 if that was not short. */
    private int slot = -1;

    /** If the code is {@link #UNKNOWN}, {@link #remember} must come next. */
    int find(byte[] data, int from, int to) {
        int length = to - from;
        if (length > LONGEST || from + LONGEST >= data.length) {
            slot = -1;
            return UNKNOWN;
        }
        int firstLength = Math.min(length, Long.BYTES);
        long first = (long) WORDS.get(data, from) & lowBytes(firstLength);
        long second = ((long) WORDS.get(data, from + Long.BYTES) & lowBytes(length - firstLength))
                | ((length + 1L) << (Long.SIZE - Byte.SIZE));
        slot = (int) (((first + Long.rotateLeft(second, 29)) * 0x9E37_79B9_7F4A_7C15L) >>> (Long.SIZE - SLOT_BITS));
        if (words[2 * slot] == first && words[2 * slot + 1] == second) {
            return codes[slot];
        }
        words[2 * slot] = first;
        words[2 * slot + 1] = second;
        return UNKNOWN;
    }

    void remember(int code) {
        if (slot >= 0) {
            codes[slot] = code;
        }
    }

    /** Two shifts, since one by 64 would shift nothing. */
    private static long lowBytes(int count) {
        return ~(-1L << (4 * count) << (4 * count));
    }
}
