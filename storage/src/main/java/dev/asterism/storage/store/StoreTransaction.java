package dev.asterism.storage.store;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.commit.Committed;
import dev.asterism.storage.commit.Committer;
import dev.asterism.storage.commit.RowClaims;
import dev.asterism.storage.commit.Version;
import dev.asterism.storage.compaction.BackgroundCompaction;
import dev.asterism.storage.error.Cleanup;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.RowMarks;
import dev.asterism.storage.transaction.TableChange;
import dev.asterism.storage.transaction.Transaction;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.write.PrivateFiles;
import dev.asterism.storage.write.Workspace;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A pinned version and a private workspace, both kept until the transaction and all its snapshots are closed. */
final class StoreTransaction implements Transaction {
    private final Committer committer;
    private final @Nullable BackgroundCompaction background;
    private final Version start;
    private final Set<Long> reserved;
    private final Workspace workspace;
    private final RowClaims.Holder claims;
    private final AtomicInteger users = new AtomicInteger(1);
    private final AtomicBoolean over = new AtomicBoolean();
    private Runnable checkCancelled = () -> {};

    /** Takes over the pin on its version, and the reservation of some tables. */
    StoreTransaction(
            ExtentSpace space,
            Committer committer,
            Version start,
            Set<Long> reserved,
            @Nullable BackgroundCompaction background) {
        this.committer = committer;
        this.background = background;
        this.start = start;
        this.reserved = reserved;
        this.workspace = new Workspace(space, start.state());
        this.claims = committer.claims().begin(start);
    }

    @Override
    public Snapshot snapshot() {
        DatabaseState state = open().state();
        PrivateFiles.Generation files = workspace.holdFiles();
        users.incrementAndGet();
        return new PinnedSnapshot(state, () -> {
            files.release();
            leave();
        });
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
    public void claim(long tableId, Iterable<LongVector> rowIds, boolean exclusive) {
        RowMarks marks = new RowMarks(open().state().table(tableId).parts());
        for (LongVector ids : rowIds) {
            IntStream.range(0, ids.size()).filter(row -> !ids.isNull(row)).forEach(row -> marks.add(ids.values()[row]));
        }
        claims.claim(tableId, marks.build(), exclusive);
    }

    @Override
    public void claimTable(long tableId, boolean exclusive) {
        claims.claimTable(open().state().table(tableId).id(), exclusive);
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
        PrivateFiles.Generation files = workspace.holdFiles();
        int claimCount = claims.count();
        return new Savepoint() {
            private boolean closed;

            @Override
            public void rollBack() {
                open().restore(marked, files);
                claims.keep(claimCount);
            }

            @Override
            public void close() {
                if (!closed && !over.get()) {
                    closed = true;
                    files.release();
                    Cleanup.attempt(workspace::removeSupersededFiles);
                }
            }
        };
    }

    @Override
    public void commit() {
        DatabaseState state = open().state();
        if (state.equals(start.state())) {
            try {
                if (claims.count() > 0) {
                    committer.commit(claims);
                }
            } finally {
                close();
            }
            return;
        }
        Runnable end = this::close;
        Committed committed;
        try {
            if (background != null && workspace.hasTails() && background.isBehind()) {
                background.catchUp(checkCancelled);
            }
            committed = committer.commit(start, state, workspace.files(), claims, !reserved.isEmpty(), checkCancelled);
        } finally {
            Cleanup.attempt(end);
        }
        try {
            if (background != null) {
                background.afterCommit(committed, checkCancelled);
            }
        } catch (RuntimeException | Error e) {
            // The commit stands, and the next one plans the same work again.
            Cleanup.note(e);
        }
    }

    @Override
    public void close() {
        if (over.compareAndSet(false, true)) {
            Cleanup.attempt(claims::close);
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
            try {
                workspace.close();
            } finally {
                committer.versions().unpin(start);
            }
        }
    }
}
