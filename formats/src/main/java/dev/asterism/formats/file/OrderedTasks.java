package dev.asterism.formats.file;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;

/**
 * Runs tasks side by side and gives their results in order. The one thread that adds and takes works too, so it never
 * waits for a free worker.
 */
public final class OrderedTasks<T> {
    private final Executor workers;
    private final Semaphore helpers;
    private final Deque<FutureTask<T>> untaken = new ArrayDeque<>();
    private final Queue<FutureTask<T>> unstarted = new ConcurrentLinkedQueue<>();

    public OrderedTasks(Executor workers, int threads) {
        this.workers = workers;
        this.helpers = new Semaphore(threads - 1);
    }

    public int size() {
        return untaken.size();
    }

    public void add(Callable<T> work) {
        untaken.addLast(start(work));
    }

    /** Adds a task whose result is the next to be taken. */
    public void addFirst(Callable<T> work) {
        untaken.addFirst(start(work));
    }

    private FutureTask<T> start(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        unstarted.add(task);
        if (helpers.tryAcquire()) {
            workers.execute(this::help);
        }
        return task;
    }

    /** The oldest task's result, or its failure. */
    public T take() {
        FutureTask<T> oldest = untaken.remove();
        boolean moreToRun = true;
        while (!oldest.isDone() && moreToRun) {
            moreToRun = runOne();
        }
        try {
            return oldest.get();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new AsterismException(SqlState.QUERY_CANCELLED, "the load was interrupted", interrupted);
        } catch (ExecutionException failed) {
            if (failed.getCause() instanceof Error error) {
                throw error;
            }
            throw failed.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(failed);
        }
    }

    /** Forgets every task. One that has started runs to its end. */
    public void clear() {
        unstarted.clear();
        untaken.clear();
    }

    private void help() {
        boolean moreToRun = true;
        while (moreToRun) {
            moreToRun = runOne();
        }
        helpers.release();
    }

    private boolean runOne() {
        FutureTask<T> task = unstarted.poll();
        if (task != null) {
            task.run();
        }
        return task != null;
    }
}
