package dev.asterism.storage.store;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.table.DatabaseState;
import java.util.concurrent.atomic.AtomicBoolean;

/** A state, and the way to let go of its files. */
final class PinnedSnapshot implements Snapshot {
    private final DatabaseState state;
    private final Runnable unpin;
    private final AtomicBoolean closed = new AtomicBoolean();

    PinnedSnapshot(DatabaseState state, Runnable unpin) {
        this.state = state;
        this.unpin = unpin;
    }

    @Override
    public Catalog catalog() {
        return state.catalog();
    }

    @Override
    public TableData data(long tableId) {
        return state.table(tableId);
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            unpin.run();
        }
    }
}
