package dev.asterism.executor.lookup;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;

/** The matches of a dictionary's entries, kept for its later batches as long as they are few. For one thread. */
final class KeptMatches implements AutoCloseable {
    private static final int MOST_ROWS = 1 << 16;
    private static final long MOST_BYTES = 4 << 20;

    private final FlatVector dictionary;
    private final List<VectorBuilder> columns;
    private final Reservation memory;
    private int[] keyIds = {};
    private long reserved;

    KeptMatches(FlatVector dictionary, List<DataType> types, Reservation memory) {
        this.dictionary = dictionary;
        this.columns =
                types.stream().map(type -> new VectorBuilder(type.layout(), 0)).toList();
        this.memory = memory;
    }

    boolean isFor(FlatVector entries) {
        return dictionary.equals(entries);
    }

    /** False if there is no room; what was kept is then of no use. */
    boolean add(Matches matches) {
        int count = matches.keyIds().length;
        // Growing arrays are half empty at worst.
        long bytes = 2 * (matches.rows().compact().retainedBytes() + (long) Integer.BYTES * count);
        if (keyIds.length + count > MOST_ROWS || reserved + bytes > MOST_BYTES || !memory.tryGrow(bytes)) {
            return false;
        }
        reserved += bytes;
        for (int channel = 0; channel < columns.size(); channel++) {
            columns.get(channel).appendAll(matches.rows().column(channel));
        }
        keyIds = Arrays.copyOf(keyIds, keyIds.length + count);
        System.arraycopy(matches.keyIds(), 0, keyIds, keyIds.length - count, count);
        return true;
    }

    Matches all() {
        return new Matches(
                Batch.of(
                        keyIds.length,
                        columns.stream().map(VectorBuilder::build).toList()),
                keyIds);
    }

    @Override
    public void close() {
        memory.shrink(reserved);
        reserved = 0;
    }
}
