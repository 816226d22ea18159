package dev.asterism.storage.compaction;

import dev.asterism.storage.commit.Committed;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.journal.DiskReserve;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.table.TableState;
import java.lang.System.Logger.Level;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;

/**
 * Decides when the {@link Compactor} runs by itself: at once when a commit leaves work that slows later ones, and
 * otherwise a few seconds after any commit. Its thread lives only while there is something to wait for.
 */
public final class BackgroundCompaction implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(BackgroundCompaction.class.getName());
    private static final long DELAY_SECONDS = 5;
    private static final int DUE_RUNS = 12;
    private final ExtentSpace space;
    private final DiskReserve reserve;
    private final Backlog backlog;
    private final Compactor compactor;
    private final ScheduledThreadPoolExecutor timer;
    private final AtomicBoolean urgentPlanned = new AtomicBoolean();
    private final AtomicBoolean routinePlanned = new AtomicBoolean();
    /** After a failure, such as a full disk, only the routine pass tries again. */
    private volatile boolean failing;

    public BackgroundCompaction(ExtentSpace space, DiskReserve reserve, Compactor compactor) {
        this.space = space;
        this.reserve = reserve;
        this.backlog = compactor.backlog();
        this.compactor = compactor;
        this.timer = new ScheduledThreadPoolExecutor(
                1,
                task -> {
                    Thread thread = new Thread(task, "asterism-compaction");
                    thread.setDaemon(true);
                    return thread;
                },
                new ThreadPoolExecutor.DiscardPolicy());
        timer.setKeepAliveTime(DELAY_SECONDS, TimeUnit.SECONDS);
        timer.allowCoreThreadTimeOut(true);
        timer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        // Not at once, so that a program that only asks one question writes nothing.
        Future<?> unused = timer.schedule(reserve::refit, DELAY_SECONDS, TimeUnit.SECONDS);
    }

    /** Whether the background has fallen so far behind that a commit must {@link #catchUp} before it adds rows. */
    public boolean isBehind() {
        return backlog.isOverdue();
    }

    /** Has the caller seal the tails itself, which keeps the heap and the log bounded. It fails if they cannot be sealed. */
    public void catchUp(Runnable checkCancelled) {
        try {
            compactor.run(Effort.URGENT, tableId -> true, checkCancelled);
        } catch (AsterismException e) {
            // The pass may have met a damaged table, and still have sealed enough.
            if (backlog.isOverdue()) {
                throw e;
            }
        }
    }

    /** Plans the work that a commit leaves. On a disk that is nearly full, the room that it freed is given back before this returns. */
    public void afterCommit(Committed commit, Runnable checkCancelled) {
        plan(Effort.ROUTINE, routinePlanned, DELAY_SECONDS);
        if (commit.removes() && reserve.isDiskLow()) {
            Set<Long> tableIds = commit.tables().stream().map(TableState::id).collect(Collectors.toSet());
            compactor.reclaim(tableIds::contains, checkCancelled);
        } else if (commit.addsFiles()) {
            reserve.refit();
        }
        if (!failing && (backlog.isDue() || commit.tables().stream().anyMatch(this::isDue))) {
            plan(Effort.URGENT, urgentPlanned, 0);
        }
    }

    private boolean isDue(TableState table) {
        Part last = table.parts().last();
        return (last != null && last.isTail() && CompactionPlan.isDue(last, space))
                || table.indexes().values().stream().anyMatch(runs -> runs.size() >= DUE_RUNS);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A pass reports its own failure.
    private void plan(Effort effort, AtomicBoolean planned, long delaySeconds) {
        if (planned.compareAndSet(false, true)) {
            try {
                timer.schedule(
                        () -> {
                            planned.set(false);
                            run(effort);
                        },
                        delaySeconds,
                        TimeUnit.SECONDS);
            } catch (Error e) {
                planned.set(false);
                throw e;
            }
        }
    }

    private void run(Effort effort) {
        try {
            compactor.run(effort, tableId -> true, () -> {});
            failing = false;
            if (effort == Effort.ROUTINE) {
                reserve.refit();
            }
        } catch (RuntimeException | Error e) {
            if (!failing && !timer.isShutdown()) {
                LOG.log(Level.WARNING, "background compaction failed and will be tried again: " + e);
            }
            failing = true;
            if (space.folder().isWritable()) {
                plan(Effort.ROUTINE, routinePlanned, DELAY_SECONDS);
            }
        }
    }

    /** Plans no more passes. */
    @Override
    public void close() {
        timer.shutdown();
    }
}
