package dev.asterism.storage.transaction;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.snapshot.Snapshot;
import java.util.function.UnaryOperator;

/** Private changes on top of one snapshot. One thread uses it at a time. */
public interface Transaction extends AutoCloseable {
    /** Pins the state that this transaction sees now, its own finished changes included. The caller closes it. */
    Snapshot snapshot();

    /** Replaces the catalog. A table that is new starts empty, and one that is gone loses its rows. */
    void changeCatalog(UnaryOperator<Catalog> change);

    /** Starts one statement's change of one table. */
    TableChange change(long tableId);

    /** Marks the present state. */
    Savepoint savepoint();

    /** Makes the changes durable, then visible. The transaction is over whether or not this fails. */
    void commit();

    /** Rolls back unless committed. */
    @Override
    void close();

    /** A state of the transaction to return to. */
    interface Savepoint {
        /** Drops every change made since. May be called more than once. */
        void rollBack();
    }
}
