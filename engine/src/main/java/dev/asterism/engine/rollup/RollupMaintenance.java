package dev.asterism.engine.rollup;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.asterism.engine.activity.Activity;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.planner.limit.DeepStack;
import dev.asterism.storage.catalog.Materialization;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.rollup.RollupRows;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Brings rollups up to date and saves them. It looks at the last commit from time to time, so commits know nothing of it.
 * Its thread lives only while the database has a rollup.
 */
public final class RollupMaintenance implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(RollupMaintenance.class.getName());
    private static final Duration PAUSE = Duration.ofSeconds(1);

    /** While statements run, work waits for this many pauses, unless a query has had to do without the rollup. */
    private static final int PAUSES_WHILE_BUSY = 10;

    /** After work beside statements, it rests this many times as long. */
    private static final int REST = 9;

    /** A larger rollup is consolidated only once a sixteenth of its rows are corrections. */
    private static final long FEW_ROWS = 1 << 16;

    private final Rollups rollups;
    private final Function<CancelFlag, RollupRunner> runner;
    private final Activity activity;
    private final CancelFlag closing = new CancelFlag();
    private final ScheduledThreadPoolExecutor timer;
    private final AtomicBoolean isPlanned = new AtomicBoolean();
    private final ReentrantLock working = new ReentrantLock();

    /** By rollup, the tables on which it last failed. It is not tried on them again. */
    private final Map<Long, List<TableData>> failures = new HashMap<>();

    private long statementsSeen;
    private int pausesWaited;

    public RollupMaintenance(Rollups rollups, Function<CancelFlag, RollupRunner> runner, Activity activity) {
        this.rollups = rollups;
        this.runner = runner;
        this.activity = activity;
        timer = new ScheduledThreadPoolExecutor(
                1, task -> DeepStack.newThread(task, "asterism-rollups"), new ThreadPoolExecutor.DiscardPolicy());
        timer.setKeepAliveTime(2 * PAUSE.toMillis(), TimeUnit.MILLISECONDS);
        timer.allowCoreThreadTimeOut(true);
        timer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    /** Starts the background, if the last commit has a materialized view. */
    public void start() {
        try (Snapshot latest = rollups.store.snapshot()) {
            if (!latest.catalog().objects(Materialization.class).isEmpty()) {
                plan(PAUSE);
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A pass reports its own failure.
    private void plan(Duration delay) {
        if (isPlanned.compareAndSet(false, true)) {
            timer.schedule(this::pass, delay.toNanos(), TimeUnit.NANOSECONDS);
        }
    }

    private void pass() {
        isPlanned.set(false);
        long seen = statementsSeen;
        statementsSeen = activity.lastQueryId();
        boolean isQuiet =
                seen == statementsSeen && activity.runningQueries().findAny().isEmpty();
        boolean isDue = isQuiet || ++pausesWaited >= PAUSES_WHILE_BUSY;
        pausesWaited = isDue ? 0 : pausesWaited;
        long start = System.nanoTime();
        boolean goesOn = true;
        try {
            goesOn = maintain(defined -> isDue || rollups.live(defined).isWanted(), false, closing);
        } catch (RuntimeException | Error e) {
            if (!timer.isShutdown()) {
                LOG.log(Level.WARNING, "the upkeep of rollups failed and will be tried again: " + e);
            }
        }
        if (goesOn) {
            plan(isQuiet ? PAUSE : PAUSE.plusNanos(REST * (System.nanoTime() - start)));
        }
    }

    /** Brings every rollup to the last commit now, and lets go of those that were dropped. */
    public void catchUp(CancelFlag cancel) {
        maintain(defined -> true, false, cancel);
        start();
    }

    /** Computes a rollup anew from the last commit, if that has it. */
    public void rebuild(long id, CancelFlag cancel) {
        try {
            maintain(defined -> defined.id() == id, true, cancel);
        } finally {
            start();
        }
    }

    /** Returns whether there is any rollup. */
    private boolean maintain(Predicate<DefinedRollup> chosen, boolean anew, CancelFlag cancel) {
        lock(cancel);
        try (Snapshot latest = rollups.store.snapshot()) {
            cancel.check();
            List<DefinedRollup> all = rollups.definedIn(latest);
            boolean hasRoom = all.isEmpty() || rollups.store.rollups().hasRoom();
            rollups.keepOnly(hasRoom ? all : List.of());
            failures.keySet().retainAll(all.stream().map(DefinedRollup::id).toList());
            List<DefinedRollup> due = hasRoom ? all.stream().filter(chosen).toList() : List.of();
            due.forEach(defined -> maintain(defined, latest, anew, cancel));
            if (!hasRoom || due.size() == all.size()) {
                rollups.searches.clear();
            }
            return !all.isEmpty();
        } finally {
            working.unlock();
        }
    }

    private void lock(CancelFlag cancel) {
        while (!Uninterruptibles.tryLockUninterruptibly(working, 20, TimeUnit.MILLISECONDS)) {
            cancel.check();
        }
    }

    private void maintain(DefinedRollup defined, Snapshot latest, boolean anew, CancelFlag cancel) {
        List<TableData> tables = defined.tables(latest);
        if (!anew && tables.equals(failures.get(defined.id()))) {
            return;
        }
        LiveRollup live = rollups.live(defined);
        RollupBuilder builder = new RollupBuilder(defined, rollups.store.rollups(), runner.apply(cancel));
        try (RollupRows earlier = anew ? null : live.use();
                RollupRows corrected = earlier == null ? null : corrected(builder, earlier, latest);
                RollupRows mended = corrected == null ? null : mended(builder, corrected, latest);
                RollupRows rows = finished(builder, mended, latest)) {
            live.publish(rows);
            failures.remove(defined.id());
            rollups.store.rollups().save(rows);
        } catch (AsterismException failure) {
            cancel.check();
            // Its basis would keep files that the tables no longer need.
            live.publish(null);
            live.noteTrouble("it cannot be computed now (SQLSTATE %s)"
                    .formatted(failure.state().code()));
            if (failure.state().code().startsWith("22")) {
                failures.put(defined.id(), tables);
            }
        }
    }

    /** Null if computing it anew is less work. */
    private static @Nullable RollupRows corrected(RollupBuilder builder, RollupRows earlier, Snapshot latest) {
        if (earlier.isBasedOn(latest)) {
            return earlier.again();
        }
        RollupBuilder.Corrected corrected = builder.correct(earlier, latest, mostBaseRows(builder, latest), true);
        return corrected == null ? null : corrected.rows();
    }

    /** Null if it must be computed anew. */
    private static @Nullable RollupRows mended(RollupBuilder builder, RollupRows rows, Snapshot latest) {
        if (!rows.facts().isInDoubt()) {
            return rows.again();
        }
        try {
            RollupBuilder.Corrected mended = builder.mend(rows, latest, mostBaseRows(builder, latest), true);
            return mended == null ? null : mended.rows();
        } catch (AsterismException failure) {
            // The search for the groups may compute a key for a row that the rollup's joins would have dropped.
            return null;
        }
    }

    private static long mostBaseRows(RollupBuilder builder, Snapshot latest) {
        return Math.max(FEW_ROWS, builder.defined().factCount(latest) / 2);
    }

    private static RollupRows finished(RollupBuilder builder, @Nullable RollupRows rows, Snapshot latest) {
        if (rows == null) {
            return builder.build(latest);
        }
        long corrections = rows.facts().corrections();
        long all = rows.data().rowCount();
        return corrections > (all < FEW_ROWS ? 0 : all / 16) ? builder.consolidate(rows, latest) : rows.again();
    }

    /** Stops the background, and saves what queries have corrected since its last pass. */
    @Override
    public void close() {
        timer.shutdown();
        closing.cancel();
        working.lock();
        try {
            rollups.close();
        } finally {
            working.unlock();
        }
    }
}
