package dev.asterism.executor.hash;

import dev.asterism.executor.memory.Allowance;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;

/** The slots of a {@link KeyTable}. Each is 0, or has a key's hash above a positive number that leads to the key. */
final class Slots {
    private static final int INITIAL_SLOTS = 16;
    private static final int MAX_SLOTS = 1 << 30;

    /** Tables of this size miss the cache: they are filled more densely, and are searched in passes. */
    private static final int CACHED_SLOTS = 1 << 13;

    long[] table = new long[INITIAL_SLOTS];

    private final Allowance memory;
    private int filled;
    private int growAt = INITIAL_SLOTS / 2;

    Slots(Allowance memory) {
        this.memory = memory;
        memory.grow((long) Long.BYTES * INITIAL_SLOTS);
    }

    boolean isLarge() {
        return table.length >= CACHED_SLOTS;
    }

    /** Makes room at once for this many keys in all. */
    void expect(int keys) {
        if (keys > growAt) {
            int length = table.length;
            while (length < MAX_SLOTS && capacityOf(length) < keys) {
                length *= 2;
            }
            resize(length);
        }
    }

    /** Fills a free slot. That may replace the table. */
    void fill(int slot, int hash, int number) {
        table[slot] = (long) hash << 32 | number;
        if (filled++ >= growAt) {
            grow();
        }
    }

    /** Guesses for each row the number, less one, of a key with the same hash in one of its first two slots. Returns 0 if it found none. */
    int guess(int[] hashes, int[] rows, int count, int[] guessed) {
        int mask = table.length - 1;
        int any = 0;
        for (int i = 0; i < count; i++) {
            int hash = hashes[rows[i]];
            long first = table[hash & mask];
            long second = table[(hash + 1) & mask];
            long wanted = Integer.toUnsignedLong(hash);
            long isFirst = (((first >>> 32) ^ wanted) - 1) >> 63;
            long isSecond = (((second >>> 32) ^ wanted) - 1) >> 63;
            int found = (int) ((first & isFirst) | (second & isSecond & ~isFirst));
            guessed[i] = found - 1;
            any |= found;
        }
        return any;
    }

    private void grow() {
        if (table.length == MAX_SLOTS) {
            throw new AsterismException(
                    SqlState.LIMIT_EXCEEDED, "one hash table holds more than %d distinct keys".formatted(growAt));
        }
        resize(table.length * (table.length < CACHED_SLOTS / 2 ? 4 : 2));
    }

    private void resize(int length) {
        memory.grow((long) Long.BYTES * length);
        long[] larger = new long[length];
        long[] old = table;
        // The entries are packed first, since a test for each slot would be mispredicted.
        int count = 0;
        for (long entry : old) {
            old[count] = entry;
            count += -(int) entry >>> 31;
        }
        int mask = length - 1;
        for (int i = 0; i < count; i++) {
            int slot = (int) (old[i] >>> 32) & mask;
            while (larger[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            larger[slot] = old[i];
        }
        memory.shrink((long) Long.BYTES * old.length);
        table = larger;
        growAt = capacityOf(length);
    }

    private static int capacityOf(int slotCount) {
        return slotCount < CACHED_SLOTS ? slotCount / 4 : slotCount / 8 * 5;
    }
}
