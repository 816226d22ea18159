package dev.asterism.executor.schedule;

import dev.asterism.executor.pipeline.CancelFlag;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Keeps long runs from crowding out short ones. A run is <em>outranked</em> while there are more threads at work than cores,
 * and another run is at work that has used far less processor time. Outranked runs rest, all at once, for the first part of
 * each period. So the others have the whole machine for that part, however many long runs there are.
 *
 * <p>No run ever waits for another: a rest ends by the clock. A run counts as at work only while it keeps calling {@link
 * Share#giveWay}, so nobody rests for one that waits for a lock, its client or another database. Threads may share it.
 */
public final class Scheduler {
    private static final long MILLISECOND = 1_000_000;

    static final long PERIOD = 40 * MILLISECOND;
    static final long REST = 30 * MILLISECOND;

    /** A run that has used less than this is never outranked. */
    static final long SHORT_RUN = 50 * MILLISECOND;

    /** A run is outranked by one that has used less than this part of its own time, so that equals leave each other alone. */
    private static final int OUTRANKING_PART = 4;

    /** A run that has not been heard from for this long is not at work. */
    private static final long SILENCE = 20 * MILLISECOND;

    private static final long REPORT_INTERVAL = MILLISECOND;
    /** A resting thread looks this often whether it may go on. */
    private static final long NAP = 3 * MILLISECOND;
    /** A run reads the clock only after so many calls, which spares queries by key. */
    private static final int UNTIMED_CALLS = 16;

    /** The passing of time, in nanoseconds. */
    interface Clock {
        long now();

        void sleep(long nanos);
    }

    private static final class SystemClock implements Clock {
        @Override
        public long now() {
            return System.nanoTime();
        }

        @Override
        public void sleep(long nanos) {
            LockSupport.parkNanos(nanos);
        }
    }

    private final Executor workers;
    private final Executor workersOfLongRuns;
    private final int cores;
    private final Clock clock;

    // The rest is guarded by this object's monitor.
    private final Set<Share> atWork = new HashSet<>();
    private @Nullable Survey survey;

    /**
     * The runs at work, at one moment.
     *
     * @param threads how many they use or have asked for
     * @param awake how many of those belong to runs that do not rest
     */
    private record Survey(long takenAt, long leastUsed, long threads, long awake) {}

    /** Runs that have been outranked get their workers from the second pool, since a worker that rests serves nobody else. */
    public Scheduler(Executor workers, Executor workersOfLongRuns) {
        this(workers, workersOfLongRuns, Runtime.getRuntime().availableProcessors(), new SystemClock());
    }

    Scheduler(Executor workers, Executor workersOfLongRuns, int cores, Clock clock) {
        this.workers = workers;
        this.workersOfLongRuns = workersOfLongRuns;
        this.cores = cores;
        this.clock = clock;
    }

    /** For a new run of at most so many threads. The caller closes it. */
    public Share share(int threads, CancelFlag cancel) {
        return new Share(Math.min(threads, cores), cancel);
    }

    /** Charges a run for the time since its last report, and returns whether it must rest. */
    private synchronized boolean report(Share run) {
        if (run.closed) {
            return false;
        }
        long now = clock.now();
        if (atWork.add(run)) {
            survey = null;
        }
        long elapsed = run.reported ? Math.min(now - run.reportedAt, SILENCE) : 0;
        run.reported = true;
        run.reportedAt = now;
        Survey all = survey(now);
        if (!run.resting) {
            // The system divides the cores evenly between the threads that are awake.
            run.used += elapsed * run.threads() * cores / Math.max(cores, all.awake());
        }
        boolean outranked =
                all.threads() > cores && run.used > SHORT_RUN && all.leastUsed() < run.used / OUTRANKING_PART;
        if (outranked) {
            run.wasOutranked = true;
        }
        boolean rests = outranked && Math.floorMod(now, PERIOD) < REST;
        run.resting = rests;
        return rests;
    }

    private Survey survey(long now) {
        if (survey == null || now - survey.takenAt() >= REPORT_INTERVAL) {
            atWork.removeIf(run -> now - run.reportedAt > SILENCE);
            long leastUsed = Long.MAX_VALUE;
            long threads = 0;
            long awake = 0;
            for (Share run : atWork) {
                leastUsed = Math.min(leastUsed, run.used);
                int own = run.threads();
                threads += own;
                awake += run.resting ? 0 : own;
            }
            survey = new Survey(now, leastUsed, threads, awake);
        }
        return survey;
    }

    private synchronized void forget(Share run) {
        if (atWork.remove(run)) {
            survey = null;
        }
    }

    /** One run's part in the cores, and the pool of its workers. All the run's threads use it. */
    public final class Share implements Executor, AutoCloseable {
        private final int mostThreads;
        private final CancelFlag cancel;
        /** Its tasks that are in a pool, whether or not they have begun. */
        private final AtomicInteger tasks = new AtomicInteger();
        /** Threads may lose each other's counts, which does no harm. */
        private int calls;
        /** An estimate of its processor time, guarded by the scheduler's monitor. */
        private long used;

        private volatile boolean reported;
        private volatile long reportedAt;
        private volatile boolean resting;
        private volatile boolean wasOutranked;
        private volatile boolean closed;

        private Share(int mostThreads, CancelFlag cancel) {
            this.mostThreads = mostThreads;
            this.cancel = cancel;
        }

        /** The caller's thread, and one for each task. Much work needs fewer threads than it may have. */
        private int threads() {
            return Math.min(mostThreads, 1 + tasks.get());
        }

        /** Comes between two pieces of work, where the thread holds no lock that others need. Throws {@code 57014} if the run must stop while it rests. */
        public void giveWay() {
            if (calls < UNTIMED_CALLS) {
                calls++;
            } else if (!reported || resting || clock.now() - reportedAt >= REPORT_INTERVAL) {
                while (report(this)) {
                    clock.sleep(NAP);
                    cancel.check();
                }
            }
        }

        @Override
        public void execute(Runnable task) {
            tasks.incrementAndGet();
            try {
                (wasOutranked ? workersOfLongRuns : workers).execute(() -> {
                    try {
                        task.run();
                    } finally {
                        tasks.decrementAndGet();
                    }
                });
            } catch (RejectedExecutionException refused) {
                tasks.decrementAndGet();
                throw refused;
            }
        }

        @Override
        public void close() {
            closed = true;
            // A first report that races with this leaves an entry, which lapses like that of any silent run.
            if (reported) {
                forget(this);
            }
        }
    }
}
