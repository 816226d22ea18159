package dev.asterism.storage.compaction;

import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.journal.Journal;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.table.TableState;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Decides when the {@link Compactor} runs by itself: at once when a commit leaves work that slows later ones, and
 * otherwise a few seconds after any commit. Its thread lives only while there is something to wait for.
 */
public final class BackgroundCompaction implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(BackgroundCompaction.class.getName());
    private static final long DELAY_SECONDS = 5;
    private static final int DUE_RUNS = 12;
    /** This far behind, a writer does the work itself, which keeps the heap and the log bounded. */
    private static final long OVERDUE_BACKLOG_BYTES = 4 * Compactor.DUE_BACKLOG_BYTES;

    private final ExtentSpace space;
    private final Journal journal;
    private final Compactor compactor;
    private final ScheduledThreadPoolExecutor timer;
    private final AtomicBoolean urgentPlanned = new AtomicBoolean();
    private final AtomicBoolean routinePlanned = new AtomicBoolean();
    /** After a failure, such as a full disk, only the routine pass tries again. */
    private volatile boolean failing;

    public BackgroundCompaction(ExtentSpace space, Journal journal, Compactor compactor) {
        this.space = space;
        this.journal = journal;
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
    }

    /** Never fails, since the commit stands whatever happens here. */
    public void afterCommit(List<TableState> changed) {
        long backlog = journal.backlogBytes();
        if (!failing && backlog >= OVERDUE_BACKLOG_BYTES) {
            run(Effort.URGENT);
        } else if (!failing
                && (backlog >= Compactor.DUE_BACKLOG_BYTES || changed.stream().anyMatch(this::isDue))) {
            plan(Effort.URGENT, urgentPlanned, 0);
        }
        plan(Effort.ROUTINE, routinePlanned, DELAY_SECONDS);
    }

    private boolean isDue(TableState table) {
        Part last = table.parts().last();
        return (last != null && last.isTail() && CompactionPlan.isDue(last, space))
                || table.indexes().values().stream().anyMatch(runs -> runs.size() >= DUE_RUNS);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A pass reports its own failure.
    private void plan(Effort effort, AtomicBoolean planned, long delaySeconds) {
        if (planned.compareAndSet(false, true)) {
            timer.schedule(
                    () -> {
                        planned.set(false);
                        run(effort);
                    },
                    delaySeconds,
                    TimeUnit.SECONDS);
        }
    }

    private void run(Effort effort) {
        try {
            compactor.run(effort, tableId -> true, () -> {});
            failing = false;
        } catch (RuntimeException | OutOfMemoryError e) {
            if (!failing && !timer.isShutdown()) {
                LOG.log(Level.WARNING, "background compaction failed and will be tried again: " + e);
            }
            failing = true;
        }
    }

    /** Plans no more passes. */
    @Override
    public void close() {
        timer.shutdown();
    }
}
