package dev.asterism.storage.transaction;

import dev.asterism.storage.extent.StagedExtent;
import dev.asterism.storage.snapshot.Segment;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.LongVector;
import java.util.List;

/** One statement's inserts and deletes in one table: all of them at {@link #finish}, or none. */
public interface TableChange extends AutoCloseable {
    /** Appends rows that have every column of the table, in its order and of its type. Memory use stays bounded. */
    void insert(Batch rows);

    /** Takes over extents that another process wrote with the table's present columns. Their rows are checked as inserted ones are. */
    void adopt(List<StagedExtent> extents);

    /**
     * Marks rows as deleted, by the ids that {@link Segment#firstRowId} gives in a snapshot taken since the
     * transaction's last change. An id may repeat.
     */
    void delete(LongVector rowIds);

    /** Deletes rows whose new versions this change inserts. Unlike {@link #delete}, sets off no ON DELETE action. */
    void supersede(LongVector rowIds);

    /** Tells what superseded rows have become, one for one, for the ON UPDATE actions of the foreign keys to the table. */
    void noteUpdates(LongVector rowIds, Batch newRows);

    /**
     * Carries out the actions of foreign keys, checks {@code NOT NULL}, keys and foreign keys in both directions, then makes the
     * change part of the transaction.
     */
    void finish(ChildRows childRows);

    /** Finishes a change whose actions need no expression. */
    default void finish() {
        finish(ChildRows.NULLS_ONLY);
    }

    /**
     * Starts the same statement's change of another table. Finish and close only this one: it takes the other along, and
     * constraints are checked once both are made.
     */
    TableChange alongside(long tableId);

    /** Drops the change unless it was finished. */
    @Override
    void close();
}
