package dev.asterism.storage.store;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.commit.Committer;
import dev.asterism.storage.commit.Version;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.transaction.TableChange;
import dev.asterism.storage.transaction.Transaction;
import dev.asterism.storage.write.Workspace;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A pinned version and a private workspace, both kept until the transaction and all its snapshots are closed. */
final class StoreTransaction implements Transaction {
    private final Committer committer;
    private final Consumer<List<TableState>> afterCommit;
    private final Version start;
    private final Set<Long> reserved;
    private final Workspace workspace;
    private final AtomicInteger users = new AtomicInteger(1);
    private final AtomicBoolean over = new AtomicBoolean();
    private Runnable checkCancelled = () -> {};

    /** Takes over the pin on its version, and the reservation of some tables. */
    StoreTransaction(
            ExtentSpace space,
            Committer committer,
            Version start,
            Set<Long> reserved,
            Consumer<List<TableState>> afterCommit) {
        this.committer = committer;
        this.afterCommit = afterCommit;
        this.start = start;
        this.reserved = reserved;
        this.workspace = new Workspace(space, start.state());
    }

    @Override
    public Snapshot snapshot() {
        DatabaseState state = open().state();
        users.incrementAndGet();
        return new PinnedSnapshot(state, this::leave);
    }

    @Override
    public void changeCatalog(UnaryOperator<Catalog> change) {
        open().changeCatalog(change);
    }

    @Override
    public TableChange change(long tableId) {
        return open().change(tableId);
    }

    @Override
    public TableChange replace(TableDefinition table) {
        return open().replace(table);
    }

    @Override
    public long drawIdentity(long tableId, int columnId, int count) {
        return committer.journal().counters().draw(tableId, columnId, count);
    }

    @Override
    public void onProgress(Runnable checkCancelled) {
        this.checkCancelled = checkCancelled;
        workspace.onProgress(checkCancelled);
    }

    @Override
    public Set<Long> changedTables() {
        return open().state().changedSince(start.state());
    }

    @Override
    public long heldBytes() {
        return open().heldBytes();
    }

    @Override
    public Savepoint savepoint() {
        DatabaseState marked = open().state();
        return () -> open().restore(marked);
    }

    @Override
    public void commit() {
        DatabaseState state = open().state();
        if (state.equals(start.state())) {
            close();
            return;
        }
        List<TableState> changed;
        try {
            changed = committer.commit(start, state, workspace.files(), !reserved.isEmpty(), checkCancelled);
        } finally {
            close();
        }
        afterCommit.accept(changed);
    }

    @Override
    public void close() {
        if (over.compareAndSet(false, true)) {
            if (!reserved.isEmpty()) {
                committer.release(reserved);
            }
            leave();
        }
    }

    private Workspace open() {
        if (over.get()) {
            throw new IllegalStateException("the transaction is over");
        }
        return workspace;
    }

    private void leave() {
        if (users.decrementAndGet() == 0) {
            workspace.close();
            committer.versions().unpin(start);
        }
    }
}
