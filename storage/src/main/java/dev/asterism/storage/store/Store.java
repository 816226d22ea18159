package dev.asterism.storage.store;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.transaction.Transaction;
import java.nio.file.Path;

/** One database's rows and definitions. Threads may share it. */
public abstract class Store implements AutoCloseable {
    public static Store open(Path folder, StoreOptions options) {
        throw AsterismException.unsupported("opening a store");
    }

    public static Store inMemory(StoreOptions options) {
        throw AsterismException.unsupported("opening a store");
    }

    /** Verifies every checksum and invariant of a database that is not open, and changes nothing. */
    public static CheckReport check(Path folder) {
        throw AsterismException.unsupported("checking a store");
    }

    public abstract Snapshot snapshot();

    public abstract Transaction begin();

    public abstract long newTableId();

    public abstract void checkpoint();

    public abstract void vacuum();

    public abstract void vacuum(long tableId);

    @Override
    public abstract void close();
}
