package dev.asterism.executor.join;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.KeySet;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.LongVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The index for one integer key from a compact range: an array addressed by each key's rank, with no hashing. */
final class KeyVector implements JoinIndex {
    private final KeySet keys;
    private final int probeChannel;
    /** The first row of each key, by rank plus one, so that the rank of an absent key finds {@link #NONE}. */
    private final int[] firstRows;

    private final int @Nullable [] nextRows;

    private KeyVector(KeySet keys, int probeChannel, int[] firstRows, int @Nullable [] nextRows) {
        this.keys = keys;
        this.probeChannel = probeChannel;
        this.firstRows = firstRows;
        this.nextRows = nextRows;
    }

    /** Null when the key is not such an integer, or an indexed row's key is NULL. */
    static @Nullable KeyVector of(
            BuildRows rows, KeyChannels channels, long @Nullable [] excluded, Reservation memory) {
        int channel = channels.build()[0];
        KeySet keys = keysOf(rows, channel, excluded, memory);
        if (keys == null) {
            return null;
        }
        boolean unique = keys.size() == rows.rowCount() - Bitmaps.count(excluded);
        memory.grow((long) Integer.BYTES * (keys.size() + (unique ? 0L : rows.rowCount())));
        int[] firstRows = new int[keys.size() + 1];
        Arrays.fill(firstRows, NONE);
        int[] nextRows = unique ? null : new int[rows.rowCount()];
        for (int page = rows.pageCount() - 1; page >= 0; page--) {
            long[] values = ((LongVector) rows.page(channel, page)).values();
            int first = page << PagedColumn.PAGE_BITS;
            for (int i = rows.rowsIn(page) - 1; i >= 0; i--) {
                if (excluded == null || !Bitmaps.get(excluded, first + i)) {
                    int slot = keys.rankOf(values[i]) + 1;
                    if (nextRows != null) {
                        nextRows[first + i] = firstRows[slot];
                    }
                    firstRows[slot] = first + i;
                }
            }
        }
        return new KeyVector(keys, channels.probe()[0], firstRows, nextRows);
    }

    /** A column's values in the rows that are not excluded; null unless they are integers from a compact range. */
    static @Nullable KeySet keysOf(BuildRows rows, int channel, long @Nullable [] excluded, Reservation memory) {
        if (rows.types().get(channel).layout() != Layout.LONG) {
            return null;
        }
        KeyRange range = KeyRange.of(rows, channel, excluded);
        if (range.hasNull()) {
            return null;
        }
        long minimum = range.minimum();
        long maximum = range.maximum();
        if (minimum > maximum) {
            return new KeySet(0, new long[1]);
        }
        if (!KeySet.isCompact(minimum, maximum, rows.rowCount())
                || !memory.tryGrow(KeySet.bytesFor(minimum, maximum))) {
            return null;
        }
        long origin = KeySet.originOf(minimum);
        long[] words = new long[KeySet.wordsFor(minimum, maximum)];
        for (int page = 0; page < rows.pageCount(); page++) {
            long[] values = ((LongVector) rows.page(channel, page)).values();
            int first = page << PagedColumn.PAGE_BITS;
            for (int i = rows.rowsIn(page) - 1; i >= 0; i--) {
                if (excluded == null || !Bitmaps.get(excluded, first + i)) {
                    Bitmaps.set(words, (int) (values[i] - origin));
                }
            }
        }
        return new KeySet(origin, words);
    }

    KeySet keys() {
        return keys;
    }

    @Override
    public Finder newFinder() {
        return probe -> find((LongVector) probe.flatColumn(probeChannel));
    }

    private int[] find(LongVector probeKeys) {
        long[] values = probeKeys.values();
        int[] rows = new int[probeKeys.size()];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = firstRows[keys.rankOf(values[i]) + 1];
        }
        for (int i = 0; probeKeys.mayHaveNulls() && i < rows.length; i++) {
            if (probeKeys.isNull(i)) {
                rows[i] = NONE;
            }
        }
        return rows;
    }

    @Override
    public int next(int row) {
        return nextRows == null ? NONE : nextRows[row];
    }

    @Override
    public boolean isUnique() {
        return nextRows == null;
    }
}
