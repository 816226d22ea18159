package dev.asterism.storage.snapshot;

import dev.asterism.storage.vector.FlatVector;

/** Walks the rows of one range of keys after another, in no promised order. For one thread. */
public interface KeyCursor {
    /** Turns to a range, and gives up what was left of the one before. It finds the range's ends and reads no row. */
    void seek(KeyRange range);

    /**
     * Says that the values of the first key column from one row on will be sought next, which may make that quicker. Returns
     * the row at which to say so again.
     */
    int expect(FlatVector values, int from);

    /** How many entries are left, counting those of deleted rows. */
    long remaining();

    /**
     * Passes as many entries as the array has room for from {@code from} on, or all that are left, and stores the ids of
     * the rows that are not deleted. Returns the place after the last id.
     */
    int read(long[] rowIds, int from);
}
