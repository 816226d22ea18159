package dev.asterism.executor.accumulate;

import dev.asterism.executor.pipeline.Run;
import java.util.Arrays;

/**
 * Numbered hash sets of words that are not zero, each an array with linear probing. Some bits of the words may be
 * <em>flags</em>: words that differ only in those are one entry, which has the flags of them all.
 */
final class WordSets {
    static final int BYTES_PER_SET = Long.BYTES + Integer.BYTES;

    private static final int INITIAL_SLOTS = 4;

    /** Words are added this many at a time, so that the slots that one pass read are still in the nearest cache. */
    private static final int STRIDE = 256;

    /** The table of every empty set. Nothing is written to it. */
    private static final long[] EMPTY = new long[1];

    /** Threads share a merge of this many batches' worth of entries. */
    private static final int PARALLEL_BATCHES = 4;

    private final long flags;
    private final WordArrays arrays;
    private long[][] slots = {};
    private int[] sizes = {};
    private final int[] homes = new int[STRIDE];
    private final long[] unseen = new long[STRIDE / Long.SIZE];

    WordSets(long flags, WordArrays arrays) {
        this.flags = flags;
        this.arrays = arrays;
    }

    void resize(int sets) {
        int before = slots.length;
        slots = Arrays.copyOf(slots, sets);
        Arrays.fill(slots, before, sets, EMPTY);
        sizes = Arrays.copyOf(sizes, sets);
    }

    /** Adds each word to its set. */
    void add(int[] sets, long[] words, int count) {
        for (int from = 0; from < count; from += STRIDE) {
            int to = Math.min(count, from + STRIDE);
            markUnseen(sets, words, from, to);
            for (int first = from; first < to; first += Long.SIZE) {
                for (long bits = unseen[(first - from) / Long.SIZE]; bits != 0; bits &= bits - 1) {
                    int row = first + Long.numberOfTrailingZeros(bits);
                    add(sets[row], words[row]);
                }
            }
        }
    }

    /** Adds each source set of another to its target set. */
    void merge(WordSets other, int[] sources, int[] targets, int count, Run run) {
        long entries = 0;
        for (int i = 0; i < count; i++) {
            entries += other.sizes[sources[i]];
        }
        if (entries == 0) {
            return;
        }
        int jobs = entries < (long) PARALLEL_BATCHES * run.batchRows() ? 1 : 4 * run.threads();
        run.parallel(jobs, job -> {
            for (int i = 0; i < count; i++) {
                if (targets[i] % jobs == job) {
                    addAll(targets[i], other.slots[sources[i]], other.sizes[sources[i]]);
                }
            }
        });
    }

    /** The entries of a set; or, where there are flags, how many of those are set. */
    long count(int set) {
        if (flags == 0) {
            return sizes[set];
        }
        long total = 0;
        for (long entry : slots[set]) {
            total += Long.bitCount(entry & flags);
        }
        return total;
    }

    /**
     * Marks the rows whose word is not in one of its first two slots. The slots are found in one short pass and read in
     * another, with no branch that is hard to predict, so the cache misses overlap.
     */
    private void markUnseen(int[] sets, long[] words, int from, int to) {
        for (int i = from; i < to; i++) {
            homes[i - from] = home(words[i], slots[sets[i]]);
        }
        long keyBits = ~flags;
        for (int first = from; first < to; first += Long.SIZE) {
            long bits = 0;
            for (int i = Math.min(to, first + Long.SIZE) - 1; i >= first; i--) {
                long[] table = slots[sets[i]];
                long word = words[i];
                int slot = homes[i - from];
                long atHome = (table[slot] & (word | keyBits)) ^ word;
                long next = (table[(slot + 1) & (table.length - 1)] & (word | keyBits)) ^ word;
                bits = bits << 1 | ((atHome | -atHome) & (next | -next)) >>> 63;
            }
            unseen[(first - from) / Long.SIZE] = bits;
        }
    }

    private void add(int set, long word) {
        long[] table = slots[set];
        if (table.length == EMPTY.length) {
            table = rehash(set, INITIAL_SLOTS);
        }
        if (put(word, table) && ++sizes[set] > capacity(table.length)) {
            rehash(set, 2L * table.length);
        }
    }

    private void addAll(int set, long[] entries, int count) {
        if (count == 0) {
            return;
        }
        // The entries come in the order of their slots. They would pile up in a table that filled on the way.
        long length = Math.max(slots[set].length, entries.length);
        while ((long) sizes[set] + count > length - length / 8 - 1) {
            length *= 2;
        }
        long[] table = length == slots[set].length ? slots[set] : rehash(set, length);
        sizes[set] += putAll(entries, table);
    }

    /** Returns how many entries were new. The free slots are skipped by a bitmap, since a test would be mispredicted. */
    private int putAll(long[] entries, long[] table) {
        int added = 0;
        for (int first = 0; first < entries.length; first += Long.SIZE) {
            long used = 0;
            for (int i = Math.min(entries.length, first + Long.SIZE) - 1; i >= first; i--) {
                used = used << 1 | (entries[i] | -entries[i]) >>> 63;
            }
            for (; used != 0; used &= used - 1) {
                added += put(entries[first + Long.numberOfTrailingZeros(used)], table) ? 1 : 0;
            }
        }
        return added;
    }

    /** Whether the word made a new entry. The table has a free slot. */
    private boolean put(long word, long[] table) {
        int mask = table.length - 1;
        for (int slot = home(word, table); ; slot = (slot + 1) & mask) {
            long entry = table[slot];
            if (entry == 0 || ((entry ^ word) & ~flags) == 0) {
                table[slot] = entry | word;
                return entry == 0;
            }
        }
    }

    private int home(long word, long[] table) {
        long mixed = (word & ~flags) * 0x9E37_79B9_7F4A_7C15L;
        long hash = (mixed ^ (mixed >>> 32)) * 0xD6E8_FEB8_6659_FD93L;
        return (int) (((hash >>> 32) * table.length) >>> 32);
    }

    private long[] rehash(int set, long length) {
        long[] old = slots[set];
        long[] table = arrays.allocate(length);
        putAll(old, table);
        if (old.length > EMPTY.length) {
            arrays.free(old);
        }
        slots[set] = table;
        return table;
    }

    private static int capacity(int slots) {
        return (int) (5L * slots / 8);
    }
}
