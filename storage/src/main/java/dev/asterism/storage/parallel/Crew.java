package dev.asterism.storage.parallel;

import java.util.BitSet;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Runs numbered jobs in a few lanes. The calling thread is lane 0, and a pool's workers take the other lanes when they are
 * free. The caller can do every job alone, so it never waits for a worker that has not begun, and crews may nest. Jobs begin
 * in order, and none begins after a failure.
 */
public final class Crew {
    /** A worker goes to the back of the pool's queue after this long, so that statements share it. */
    public static final long TIME_SLICE_NANOS = 10_000_000;

    /** The work of one job. No two threads are in one lane at a time. */
    public interface Job {
        void run(int lane, int job);
    }

    private final Executor workers;
    private final int lanes;
    private final Job job;

    // The rest is guarded by this object's monitor.
    /** The lanes that a worker is in, or that wait in the pool's queue. */
    private final BitSet hired = new BitSet();

    private int jobCount;
    private int nextJob;
    private int busyWorkers;
    private boolean stopped;
    private @Nullable Throwable failure;

    Crew(Executor workers, int lanes, Job job) {
        this.workers = workers;
        this.lanes = lanes;
        this.job = job;
    }

    /** Returns when every job that began has ended, and throws the first failure. */
    public static void run(Executor workers, int lanes, int jobCount, Job job) {
        Crew crew = new Crew(workers, Math.min(lanes, jobCount), job);
        crew.add(jobCount);
        while (crew.runNext(0)) {}
        crew.finish();
    }

    /** Offers a task to the pool. One that is refused, as by a pool that is closing, is left to the calling thread. */
    public static boolean offer(Executor workers, Runnable task) {
        try {
            workers.execute(task);
            return true;
        } catch (RejectedExecutionException e) {
            return false;
        }
    }

    /** Throws what another thread caught. */
    public static RuntimeException rethrow(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        throw failure instanceof RuntimeException exception ? exception : new IllegalStateException(failure);
    }

    /** Adds jobs, and hires a worker for each while lanes are free. */
    void add(int jobs) {
        synchronized (this) {
            jobCount += jobs;
        }
        for (int wanted = Math.min(jobs, lanes - 1); wanted > 0; wanted--) {
            int lane;
            synchronized (this) {
                lane = hired.nextClearBit(1);
                if (lane >= lanes || !hasJob()) {
                    return;
                }
                hired.set(lane);
            }
            hire(lane);
        }
    }

    /** Runs a job on this thread; false if none is left to begin. */
    boolean runNext(int lane) {
        int next;
        synchronized (this) {
            if (!hasJob()) {
                return false;
            }
            next = nextJob++;
        }
        try {
            job.run(lane, next);
        } catch (RuntimeException | Error e) {
            synchronized (this) {
                stopped = true;
                failure = failure == null ? e : failure;
            }
        }
        return true;
    }

    /** No more jobs begin. Those that have begun run to their ends. */
    synchronized void stop() {
        stopped = true;
    }

    private synchronized void finish() {
        Monitors.awaitUntil(this, () -> busyWorkers == 0);
        if (failure != null) {
            throw rethrow(failure);
        }
    }

    private boolean hasJob() {
        return !stopped && nextJob < jobCount;
    }

    /** If the pool refuses, the lane stays empty. */
    private void hire(int lane) {
        offer(workers, () -> work(lane));
    }

    private void work(int lane) {
        synchronized (this) {
            busyWorkers++;
        }
        long began = System.nanoTime();
        while (runNext(lane) && System.nanoTime() - began < TIME_SLICE_NANOS) {}
        boolean more;
        synchronized (this) {
            busyWorkers--;
            more = hasJob();
            hired.set(lane, more);
            notifyAll();
        }
        if (more) {
            hire(lane);
        }
    }
}
