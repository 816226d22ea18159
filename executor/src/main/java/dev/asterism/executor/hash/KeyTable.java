package dev.asterism.executor.hash;

import dev.asterism.executor.memory.Allowance;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives each distinct key a dense id, counted from 0 in order of arrival. NULL equals NULL. One thread adds at a time;
 * while nobody adds, any number may find and read, each with a {@link KeyBatch} of its own.
 *
 * <p>Open addressing with linear probing. A slot holds a key's hash above its id plus one, so a probe seldom reads a
 * key that does not match and growing reads none. While the key is one word that always fits an {@code int}, the hash
 * alone identifies it. To keep large tables in small arrays, use one for each part of a {@link RadixPartitioner}.
 */
public final class KeyTable implements AutoCloseable {
    /** The id of a key that is not in the table. */
    public static final int ABSENT = -1;

    /** Rows are probed this many at a time, so that what one pass read is still in the nearest cache. */
    static final int STRIDE = 256;

    private static final int LONGS_PER_LINE = 8;
    private static final int MAX_WARMED_SLOTS = 1 << 17;

    private final Allowance memory;
    private final KeyStore store;
    private final boolean oneWord;

    /** Tables that share pages of text miss the cache however small each is. */
    private final boolean oneOfMany;

    private boolean allFitInt = true;
    private final Slots slots;

    /** Takes the place of the store where it suits. */
    private final @Nullable TextKeys texts;

    /** The sum of what was read ahead, kept so that the reads happen. */
    @SuppressWarnings("unused")
    private long warmed;

    /** An empty table that draws on a reservation, which other structures may share. */
    public KeyTable(List<DataType> types, Reservation reservation) {
        this(types, null, reservation);
    }

    /** The same, which keeps its long values on pages that it shares with other tables, if some are given. */
    public KeyTable(List<DataType> types, @Nullable TextPages pages, Reservation reservation) {
        KeyLayout layout = new KeyLayout(types);
        memory = new Allowance(reservation);
        slots = new Slots(memory);
        texts = TextKeys.suits(layout) ? new TextKeys(slots, pages, memory) : null;
        store = new KeyStore(layout, pages, memory);
        oneOfMany = pages != null && layout.bytesParts.length > 0;
        oneWord = layout.comparedWords == 1;
    }

    public int size() {
        return texts == null ? store.size() : texts.size();
    }

    /** Makes room at once for this many keys in all. */
    public void expect(int keys) {
        slots.expect(keys);
    }

    /**
     * Reads the table into the cache if about so many searches are to follow and would read most of it anyway. Reading it
     * in order is several times as fast as missing line after line.
     */
    public void warmFor(int searches) {
        long[] table = slots.table;
        if (searches < table.length / LONGS_PER_LINE || table.length > MAX_WARMED_SLOTS) {
            return;
        }
        long read = 0;
        for (int slot = 0; slot < table.length; slot += LONGS_PER_LINE) {
            read += table[slot];
        }
        for (int id = 0, size = store.size(); id < size; id += oneWord ? LONGS_PER_LINE : 2) {
            read += store.firstWord(id);
        }
        warmed = read;
    }

    /** Sets {@code ids[row]} for every row, adding the keys that are new. */
    public void findOrAdd(KeyBatch keys, int[] ids) {
        findOrAdd(keys, null, 0, keys.rowCount(), ids);
    }

    /** Sets {@code ids[row]} for each row in {@code rows[from..to)}, adding the keys that are new. */
    public void findOrAdd(KeyBatch keys, int @Nullable [] rows, int from, int to, int[] ids) {
        search(keys, rows, from, to, ids, true);
    }

    /** Gives every row the next id without looking for its key. A table that was appended to can only be read by id. */
    public void append(KeyBatch keys) {
        for (int row = 0; row < keys.rowCount(); row++) {
            if (texts == null) {
                store.add(keys, row);
            } else {
                texts.add(keys, row);
            }
        }
    }

    /** Adds the keys that are new, and returns the first row of each, in the order of their ids. */
    public int[] addNew(KeyBatch keys) {
        int firstNew = size();
        int[] ids = new int[keys.rowCount()];
        findOrAdd(keys, ids);
        int[] rows = new int[size() - firstNew];
        for (int row = 0, found = 0; found < rows.length; row++) {
            if (ids[row] == firstNew + found) {
                rows[found++] = row;
            }
        }
        return rows;
    }

    /** Sets {@code ids[row]} for every row, to {@link #ABSENT} where its key is not here. */
    public void find(KeyBatch keys, int[] ids) {
        find(keys, null, 0, keys.rowCount(), ids);
    }

    /** Sets {@code ids[row]} for each row in {@code rows[from..to)}, to {@link #ABSENT} where its key is not here. */
    public void find(KeyBatch keys, int @Nullable [] rows, int from, int to, int[] ids) {
        search(keys, rows, from, to, ids, false);
    }

    /** One column of the keys with the first {@code count} of the given ids. */
    public FlatVector column(int column, int[] ids, int count) {
        return texts == null ? store.column(column, ids, count) : texts.values(ids, count);
    }

    /** Gives this table's memory back to the reservation. */
    @Override
    public void close() {
        memory.close();
    }

    private void search(KeyBatch keys, int @Nullable [] rows, int from, int to, int[] ids, boolean adds) {
        for (int start = from; start < to; start += STRIDE) {
            int end = Math.min(to, start + STRIDE);
            if (texts != null) {
                texts.search(keys, rows, start, end, ids, adds);
            } else if (!slots.isLarge() && !oneOfMany) {
                probeEach(keys, rows, start, end, ids, adds);
            } else {
                probeEach(keys, keys.open, 0, findNearHome(keys, rows, start, end, ids), ids, adds);
            }
        }
    }

    private void probeEach(KeyBatch keys, int @Nullable [] rows, int from, int to, int[] ids, boolean adds) {
        int[] hashes = keys.hashes;
        boolean byWord = comparesByWord(keys);
        for (int i = from; i < to; i++) {
            int row = rows == null ? i : rows[i];
            int found = byWord ? probe(hashes[row], keys.words[0][row]) : probe(hashes[row], keys, row);
            ids[row] = found >= 0 ? found : adds ? add(keys, row, ~found) : ABSENT;
        }
    }

    private boolean comparesByWord(KeyBatch keys) {
        return oneWord && !keys.hasNulls && !store.hasNulls();
    }

    /**
     * Sets the ids of the rows whose keys are in one of their first two slots, lists the others in {@link KeyBatch#open},
     * and returns how many those are. Each pass is short and has no branch that is hard to predict, so its cache misses
     * overlap, and the rows that are left find their slots in the cache.
     */
    private int findNearHome(KeyBatch keys, int @Nullable [] rows, int from, int to, int[] ids) {
        int[] open = keys.open;
        int count = to - from;
        if (rows == null) {
            for (int i = 0; i < count; i++) {
                open[i] = from + i;
            }
        } else {
            System.arraycopy(rows, from, open, 0, count);
        }
        int[] guessed = keys.guessed;
        if (slots.guess(keys.hashes, open, count, guessed) == 0) {
            return count;
        }
        if (comparesByWord(keys)) {
            verifyWords(keys.words[0], open, count, guessed);
        } else {
            verify(keys, open, count, guessed);
        }
        if (rows == null) {
            System.arraycopy(guessed, 0, ids, from, count);
        } else {
            for (int i = 0; i < count; i++) {
                ids[open[i]] = guessed[i];
            }
        }
        int left = 0;
        for (int first = 0; first < count; first += Long.SIZE) {
            for (long bits = absent(guessed, first, count); bits != 0; bits &= bits - 1) {
                open[left++] = open[first + Long.numberOfTrailingZeros(bits)];
            }
        }
        return left;
    }

    /** A bit for each of up to 64 ids that is {@link #ABSENT}. */
    private static long absent(int[] ids, int first, int count) {
        long bits = 0;
        for (int i = Math.min(count, first + Long.SIZE) - 1; i >= first; i--) {
            bits = bits << 1 | ids[i] >>> 31;
        }
        return bits;
    }

    /** Takes back the wrong guesses for a one-word key. */
    private void verifyWords(long[] words, int[] rows, int count, int[] guessed) {
        if (allFitInt) {
            for (int i = 0; i < count; i++) {
                long word = words[rows[i]];
                guessed[i] |= whereNotZero(word - (int) word);
            }
        } else {
            for (int i = 0; i < count; i++) {
                int id = guessed[i];
                guessed[i] = id | whereNotZero(store.firstWord(id & ~(id >> 31)) ^ words[rows[i]]);
            }
        }
    }

    private static int whereNotZero(long difference) {
        return (int) ((difference | -difference) >> 63);
    }

    /** Takes back the wrong guesses for any key. */
    private void verify(KeyBatch keys, int[] rows, int count, int[] guessed) {
        for (int i = 0; i < count; i++) {
            keys.candidates[i] = guessed[i] & ~(guessed[i] >> 31);
        }
        store.touch(keys.candidates, count, keys.hasLongBytes);
        for (int first = 0; first < count; first += Long.SIZE) {
            long all = -1L >>> Math.max(0, first + Long.SIZE - count);
            for (long bits = all & ~absent(guessed, first, count); bits != 0; bits &= bits - 1) {
                int i = first + Long.numberOfTrailingZeros(bits);
                if (!store.matches(guessed[i], keys, rows[i])) {
                    guessed[i] = ABSENT;
                }
            }
        }
    }

    /** The id of a one-word key, or the complement of the free slot where it belongs. */
    private int probe(int hash, long word) {
        long[] table = slots.table;
        int mask = table.length - 1;
        for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
            long entry = table[slot];
            if (entry == 0) {
                return ~slot;
            }
            int id = (int) entry - 1;
            if ((int) (entry >>> 32) == hash && ((allFitInt && word == (int) word) || store.firstWord(id) == word)) {
                return id;
            }
        }
    }

    /** The id of any key, or the complement of the free slot where it belongs. */
    private int probe(int hash, KeyBatch keys, int row) {
        long[] table = slots.table;
        int mask = table.length - 1;
        for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
            long entry = table[slot];
            if (entry == 0) {
                return ~slot;
            }
            int id = (int) entry - 1;
            if ((int) (entry >>> 32) == hash && store.matches(id, keys, row)) {
                return id;
            }
        }
    }

    private int add(KeyBatch keys, int row, int slot) {
        int id = store.add(keys, row);
        if (oneWord) {
            long word = keys.words[0][row];
            allFitInt &= word == (int) word;
        }
        slots.fill(slot, keys.hashes[row], id + 1);
        return id;
    }
}
