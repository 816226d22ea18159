package dev.asterism.executor.join;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.storage.vector.Batch;
import org.jspecify.annotations.Nullable;

/** Finds build rows by key. The rows of one key form a chain, in rising order. Threads may share it. */
interface JoinIndex {
    /** No row: the key is absent, or its chain has ended. */
    int NONE = -1;

    /** One thread's means of looking keys up. */
    interface Finder {
        /** For each probe row, the first build row with its key. The array is the caller's to keep. */
        int[] find(Batch probe);
    }

    /** Indexes the rows whose bit in {@code excluded} is clear, by the fastest structure that their keys allow. */
    static JoinIndex build(BuildRows rows, KeyChannels keys, long @Nullable [] excluded, Run run, Reservation memory) {
        if (keys.build().length == 0) {
            return new KeylessIndex(rows.rowCount(), excluded, memory);
        }
        JoinIndex vector = keys.build().length == 1 ? KeyVector.of(rows, keys, excluded, memory) : null;
        if (vector != null) {
            return vector;
        }
        PackedKeys packing = rows.rowCount() > WordIndex.MAX_ROWS ? null : PackedKeys.of(rows, keys.build(), excluded);
        return packing != null
                ? new WordIndex(rows, keys, packing, excluded, run, memory)
                : new HashedIndex(rows, keys, excluded, run, memory);
    }

    Finder newFinder();

    /** The next build row with the same key. */
    int next(int row);

    /** Whether no chain has a second row. */
    boolean isUnique();
}
