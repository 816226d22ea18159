package dev.asterism.executor.lookup;

import dev.asterism.storage.vector.Batch;

/** Rows that a lookup found, each with the id of its key. */
final class Matches {
    static final Matches NONE = new Matches(Batch.empty(), new int[0]);

    private final Batch rows;
    private final int[] keyIds;

    Matches(Batch rows, int[] keyIds) {
        this.rows = rows;
        this.keyIds = keyIds;
    }

    Batch rows() {
        return rows;
    }

    int[] keyIds() {
        return keyIds;
    }

    boolean isEmpty() {
        return keyIds.length == 0;
    }
}
