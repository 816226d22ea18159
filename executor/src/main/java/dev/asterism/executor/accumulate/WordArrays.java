package dev.asterism.executor.accumulate;

import dev.asterism.executor.memory.Allowance;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;

/**
 * Makes the arrays of words that an accumulator keeps for its groups, and counts their memory. Most are tiny, so it reserves
 * a little ahead. Threads may share it.
 */
final class WordArrays {
    static final long[] EMPTY = {};

    private static final int MAX_LENGTH = 1 << 30;
    private static final int HEADER_BYTES = 16;
    private static final long MAX_BYTES_AHEAD = 1 << 16;

    private final Allowance memory;

    /** Bytes that are reserved and not in use. */
    private long spare;

    WordArrays(Allowance memory) {
        this.memory = memory;
    }

    /** Fails if one group may not have this many words. */
    static void checkLength(long length) {
        if (length > MAX_LENGTH) {
            throw new AsterismException(
                    SqlState.LIMIT_EXCEEDED,
                    "one group of an aggregate holds more than %d values".formatted(MAX_LENGTH / 2));
        }
    }

    /** A new array of zeros. */
    long[] allocate(long length) {
        checkLength(length);
        reserve(bytesOf(length));
        return new long[(int) length];
    }

    /** A longer array in place of one that is no longer used, with the words that were in use. */
    long[] enlarge(long[] array, int used, long length) {
        long[] larger = allocate(length);
        System.arraycopy(array, 0, larger, 0, used);
        free(array);
        return larger;
    }

    /** Counts an array that another accumulator made. */
    void adopt(long[] array) {
        reserve(bytesOf(array.length));
    }

    /** Gives back the memory of an array that is no longer used. */
    void free(long[] array) {
        if (array.length > 0) {
            reserve(-bytesOf(array.length));
        }
    }

    private synchronized void reserve(long bytes) {
        if (bytes > spare) {
            long more = bytes - spare + Math.min(MAX_BYTES_AHEAD, memory.held() / 8);
            memory.grow(more);
            spare += more;
        }
        spare -= bytes;
        if (spare > 2 * MAX_BYTES_AHEAD) {
            memory.shrink(spare);
            spare = 0;
        }
    }

    private static long bytesOf(long length) {
        return HEADER_BYTES + Long.BYTES * length;
    }
}
