package dev.asterism.storage.compaction;

import dev.asterism.storage.commit.Committer;
import dev.asterism.storage.commit.Version;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.table.TailRows;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;

/** Runs checkpoints, vacuums and compactions, one at a time. Commits wait only while the manifest is written. */
public final class Compactor {
    /** The size of the log and the manifest's tails at which every tail is sealed. */
    static final long DUE_BACKLOG_BYTES = 16 << 20;

    private static final long WAIT_MILLIS = 20;

    private final ExtentSpace space;
    private final Committer committer;
    private final Semaphore running = new Semaphore(1, true);
    private volatile boolean stopped;

    public Compactor(ExtentSpace space, Committer committer) {
        this.space = space;
        this.committer = committer;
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

    void run(Effort effort, LongPredicate tableIds, Runnable checkCancelled) {
        awaitTurn(checkCancelled);
        try {
            runAlone(effort, tableIds, () -> {
                checkStopped();
                checkCancelled.run();
            });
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

    private void runAlone(Effort wanted, LongPredicate tableIds, Runnable check) {
        check.run();
        boolean backlogged = committer.journal().backlogBytes() >= DUE_BACKLOG_BYTES;
        Effort effort = backlogged && !wanted.sealsEveryTail() ? Effort.CHECKPOINT : wanted;
        Version version =
                committer.pinLatest(state -> chosen(state, tableIds).forEach(table -> freezeTails(table, effort)));
        List<TableRewrite> rewrites = new ArrayList<>();
        AsterismException damage = null;
        try (Scratch scratch = new Scratch(space, check)) {
            for (TableState table : chosen(version.state(), tableIds)) {
                check.run();
                try {
                    TableRewrite.prepare(table, effort, scratch).ifPresent(rewrites::add);
                } catch (AsterismException e) {
                    if (e.state() != SqlState.DATA_CORRUPTED) {
                        throw e;
                    }
                    // One damaged table must not keep the others, and the log, from their checkpoint.
                    damage = e;
                }
            }
            if (!rewrites.isEmpty()
                    || effort.sealsEveryTail()
                    || (effort == Effort.ROUTINE && committer.versions().hasUnusedFiles())) {
                publish(rewrites, scratch);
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

    private void publish(List<TableRewrite> rewrites, Scratch scratch) {
        scratch.madeAmong(rewrites.stream().flatMap(TableRewrite::files).collect(Collectors.toSet()))
                .forEach(Extent::sync);
        committer.checkpoint(
                (latest, maps) -> {
                    DatabaseState state = latest;
                    for (TableRewrite rewrite : rewrites) {
                        state = rewrite.applyTo(state, maps);
                    }
                    return state;
                },
                scratch);
    }

    private void checkStopped() {
        if (stopped) {
            throw new AsterismException(SqlState.CONNECTION_DOES_NOT_EXIST, "the database is closed");
        }
    }
}
