package dev.asterism.executor.pipeline;

import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Runs numbered jobs in a few lanes. The calling thread is the first lane and can do all of them alone, so it never
 * waits for a worker that has not begun, and crews may nest.
 */
public final class Crew {
    /** A worker goes to the back of the pool's queue after this long, so that queries share it. */
    static final long TIME_SLICE_NANOS = 10_000_000;

    /** The work of one job. No two threads are in one lane at a time. */
    public interface Job {
        void run(int lane, int job);
    }

    private final Executor workers;
    private final int jobCount;
    private final Job job;
    private final AtomicInteger nextJob = new AtomicInteger();
    private int busyWorkers;
    private boolean dismissed;
    private volatile @Nullable Throwable failure;

    private Crew(Executor workers, int jobCount, Job job) {
        this.workers = workers;
        this.jobCount = jobCount;
        this.job = job;
    }

    /** Returns when every job has ended. After a failure no job begins, and the first failure is thrown. */
    public static void run(Executor workers, int lanes, int jobCount, Job job) {
        Crew crew = new Crew(workers, jobCount, job);
        for (int lane = 1; lane < lanes; lane++) {
            crew.hire(lane);
        }
        while (crew.runNext(0)) {}
        crew.dismiss();
    }

    /** Offers a task to the pool. One that is refused, as by a pool that is closing, is left to the calling thread. */
    static boolean offer(Executor workers, Runnable task) {
        try {
            workers.execute(task);
            return true;
        } catch (RejectedExecutionException e) {
            return false;
        }
    }

    /** Throws what another thread caught. */
    static RuntimeException rethrow(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        throw (RuntimeException) failure;
    }

    private void hire(int lane) {
        offer(workers, () -> work(lane));
    }

    private void work(int lane) {
        synchronized (this) {
            if (dismissed) {
                return;
            }
            busyWorkers++;
        }
        long began = System.nanoTime();
        boolean more = runNext(lane);
        while (more && System.nanoTime() - began < TIME_SLICE_NANOS) {
            more = runNext(lane);
        }
        synchronized (this) {
            busyWorkers--;
            notifyAll();
        }
        if (more) {
            hire(lane);
        }
    }

    private boolean runNext(int lane) {
        int next = failure == null ? nextJob.getAndIncrement() : jobCount;
        if (next >= jobCount) {
            return false;
        }
        try {
            job.run(lane, next);
            return true;
        } catch (RuntimeException | Error e) {
            synchronized (this) {
                if (failure == null) {
                    failure = e;
                }
            }
            return false;
        }
    }

    private synchronized void dismiss() {
        dismissed = true;
        Monitors.awaitUntil(this, () -> busyWorkers == 0);
        if (failure != null) {
            throw rethrow(failure);
        }
    }
}
