package dev.asterism.storage.transaction;

import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.extent.StagedExtent;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.LongVector;
import java.util.List;
import java.util.function.BiConsumer;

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

    /**
     * Carries out ON DELETE actions, checks {@code NOT NULL}, keys and foreign keys in both directions, then makes the
     * change part of the transaction.
     *
     * @param checkRows is shown the rows that ON DELETE SET NULL rewrites, and throws if one breaks a CHECK
     */
    void finish(BiConsumer<TableDefinition, Batch> checkRows);

    /** Finishes a change that can rewrite no row of a table with a CHECK. */
    default void finish() {
        finish((table, rows) -> {});
    }

    /** Drops the change unless it was finished. */
    @Override
    void close();
}
