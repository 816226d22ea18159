package dev.asterism.storage.transaction;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.vector.LongVector;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Private changes on top of one snapshot. One thread uses it at a time, and has one change open at a time. */
public interface Transaction extends AutoCloseable {
    /** Pins the state that this transaction sees now, its own finished changes included. The caller closes it. */
    Snapshot snapshot();

    /**
     * Replaces the catalog, or fails and changes nothing. A table that is new starts empty, and one that is gone loses
     * its rows. New indexes are built, and new keys, foreign keys and {@code NOT NULL}s checked against the rows. No
     * data is rewritten, so a column that has rows can change its type only through {@link #replace}.
     */
    void changeCatalog(UnaryOperator<Catalog> change);

    /** Starts one statement's change of one table. */
    TableChange change(long tableId);

    /**
     * Starts a change that gives an existing table this definition, and the inserted rows in place of all that it had.
     * With no rows it truncates.
     */
    TableChange replace(TableDefinition table);

    /**
     * Claims rows, by their ids as for {@link TableChange#delete}, with NULL for none. Until this transaction ends, others
     * that change them fail at their commit, as do those that claim them later unless neither claim is exclusive. This one
     * fails if they were changed since its snapshot.
     */
    void claim(long tableId, Iterable<LongVector> rowIds, boolean exclusive);

    /** As {@link #claim}, for every row that a table has or may get. */
    void claimTable(long tableId, boolean exclusive);

    /** Sets what long work runs once for each block; it throws to cancel that work. */
    void onProgress(Runnable checkCancelled);

    /** The ids of the tables, of those that it began with, whose rows or definition it has changed. */
    Set<Long> changedTables();

    /** About how much heap its uncommitted rows and delete markers take. */
    long heldBytes();

    /** Marks the present state, and keeps its files until the mark is closed. */
    Savepoint savepoint();

    /**
     * Makes the changes durable, then visible. Any clash with a transaction that committed meanwhile, a broken key
     * included, is a write conflict. The transaction is over whether or not this fails.
     */
    void commit();

    /** Rolls back unless committed. */
    @Override
    void close();

    /** A state of the transaction to return to. */
    interface Savepoint extends AutoCloseable {
        /** Drops every change made since. May be called more than once. */
        void rollBack();

        /** Forgets the mark. The end of the transaction does so too. */
        @Override
        void close();
    }
}
