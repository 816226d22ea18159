package dev.asterism.storage.transaction;

import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.LongVector;

/** One statement's inserts and deletes in one table: all of them at {@link #finish}, or none. */
public interface TableChange extends AutoCloseable {
    /** Appends rows that have every column of the table, in its order and of its type. Memory use stays bounded. */
    void insert(Batch rows);

    /** Marks rows as deleted, by the ids that {@link Segment#firstRowId} gives. */
    void delete(LongVector rowIds);

    /** Checks {@code NOT NULL} and the keys, then makes the change part of the transaction. */
    void finish();

    /** Drops the change unless it was finished. */
    @Override
    void close();
}
