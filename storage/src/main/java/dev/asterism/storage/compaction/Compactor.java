package dev.asterism.storage.compaction;

import dev.asterism.storage.commit.Committer;
import dev.asterism.storage.commit.Version;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.Cleanup;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.extent.BufferMemory;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.table.TailRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/** Runs checkpoints, vacuums and compactions, one at a time. Commits wait only while the manifest is written. */
public final class Compactor {
    private static final long WAIT_MILLIS = 20;

    private final ExtentSpace space;
    private final Committer committer;
    private final Backlog backlog;
    private final Semaphore running = new Semaphore(1, true);
    private volatile boolean stopped;

    public Compactor(ExtentSpace space, Committer committer) {
        this.space = space;
        this.committer = committer;
        this.backlog = new Backlog(committer, space.cache().pool());
    }

    public void checkpoint(Runnable checkCancelled) {
        run(Effort.CHECKPOINT, tableId -> true, checkCancelled);
    }

    public void vacuum(LongPredicate tableIds, Runnable checkCancelled) {
        run(Effort.VACUUM, tableIds, checkCancelled);
    }

    /** Cancels the pass that is running, waits for it, and refuses others. */
    public void stop() {
        stopped = true;
        running.acquireUninterruptibly();
        running.release();
    }

    Backlog backlog() {
        return backlog;
    }

    /** Runs a pass. If that fills the disk, it gives back what room it can and runs the pass again. */
    void run(Effort effort, LongPredicate tableIds, Runnable checkCancelled) {
        alone(checkCancelled, check -> {
            try {
                pass(effort, tableIds, check);
            } catch (AsterismException e) {
                if (e.state() != SqlState.DISK_FULL) {
                    throw e;
                }
                long usable = space.folder().usableBytes();
                new Reclaimer(space, committer, tableIds, effort, check).run();
                if (space.folder().usableBytes() <= usable) {
                    throw e;
                }
                pass(effort, tableIds, check);
            }
        });
    }

    /** Gives back the room of dropped files, and of the rows that were deleted from some tables. */
    void reclaim(LongPredicate tableIds, Runnable checkCancelled) {
        alone(checkCancelled, check -> new Reclaimer(space, committer, tableIds, Effort.ROUTINE, check).run());
    }

    private void alone(Runnable checkCancelled, Consumer<Runnable> work) {
        Runnable check = () -> {
            checkStopped();
            checkCancelled.run();
        };
        awaitTurn(checkCancelled);
        try {
            work.accept(check);
            committer.diskReserve().trim();
            Cleanup.attempt(committer::spillRelocations);
        } finally {
            running.release();
        }
    }

    private void awaitTurn(Runnable checkCancelled) {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    if (running.tryAcquire(WAIT_MILLIS, TimeUnit.MILLISECONDS)) {
                        return;
                    }
                } catch (InterruptedException e) {
                    interrupted = true;
                }
                checkCancelled.run();
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void pass(Effort wanted, LongPredicate tableIds, Runnable check) {
        check.run();
        Effort effort = backlog.isDue() && !wanted.sealsEveryTail() ? Effort.CHECKPOINT : wanted;
        Version version =
                committer.pinLatest(state -> chosen(state, tableIds).forEach(table -> freezeTails(table, effort)));
        List<TableRewrite> rewrites = new ArrayList<>();
        AsterismException damage = null;
        try (Scratch scratch = new Scratch(space, check)) {
            BufferMemory reorderings = scratch.newBuffer();
            long reorderingBytes = 0;
            for (TableState table : chosen(version.state(), tableIds)) {
                check.run();
                if (reorderingBytes >= Integer.BYTES * CompactionPlan.mostMovedRows(space)) {
                    TableRewrite.publish(rewrites, committer, scratch);
                    rewrites.clear();
                    reorderingBytes = 0;
                    committer.spillRelocations();
                }
                reorderings.resize(reorderingBytes);
                try {
                    Optional<TableRewrite> rewrite = TableRewrite.prepare(table, effort, scratch);
                    rewrite.ifPresent(rewrites::add);
                    reorderingBytes +=
                            rewrite.map(TableRewrite::reorderingBytes).orElse(0L);
                } catch (AsterismException e) {
                    if (e.state() != SqlState.DATA_CORRUPTED) {
                        throw e;
                    }
                    // One damaged table must not keep the others, its own tails and the log from their checkpoint.
                    damage = e;
                    TableRewrite.sealingTails(table, scratch).ifPresent(rewrites::add);
                }
            }
            if (!rewrites.isEmpty()
                    || effort.sealsEveryTail()
                    || (effort == Effort.ROUTINE && committer.versions().hasUnusedFiles())) {
                TableRewrite.publish(rewrites, committer, scratch);
            }
        } finally {
            committer.versions().unpin(version);
        }
        if (damage != null) {
            throw damage;
        }
    }

    private static List<TableState> chosen(DatabaseState state, LongPredicate tableIds) {
        return state.tables().stream()
                .filter(table -> tableIds.test(table.id()))
                .toList();
    }

    private void freezeTails(TableState table, Effort effort) {
        TailRows open = table.openTail(true);
        for (Part part : table.parts().all()) {
            if (part.rows() instanceof TailRows rows
                    && (open == null
                            || open.id() != rows.id()
                            || effort.sealsEveryTail()
                            || CompactionPlan.isDue(part, space))) {
                rows.tail().freeze();
            }
        }
    }

    private void checkStopped() {
        if (stopped) {
            throw new AsterismException(SqlState.CONNECTION_DOES_NOT_EXIST, "the database is closed");
        }
    }
}
