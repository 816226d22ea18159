package dev.asterism.storage.parallel;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;

/**
 * Gives tasks to a {@link Crew} as they come, and their results back in order. One thread adds and takes, and is the
 * crew's caller. A failure stops the crew at once, but is thrown only in its turn.
 */
public final class OrderedResults<T> {
    private final Deque<FutureTask<T>> untaken = new ArrayDeque<>();
    private final Queue<FutureTask<T>> unstarted = new ConcurrentLinkedQueue<>();
    private final Crew crew;

    public OrderedResults(Executor workers, int threads) {
        crew = new Crew(workers, threads, (lane, job) -> {
            FutureTask<T> task = unstarted.poll();
            if (task != null) {
                task.run();
            }
        });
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
        FutureTask<T> task = new FutureTask<>(work) {
            @Override
            protected void setException(Throwable failure) {
                crew.stop();
                super.setException(failure);
            }
        };
        unstarted.add(task);
        crew.add(1);
        return task;
    }

    /** The oldest task's result, or its failure. */
    public T take() {
        FutureTask<T> oldest = untaken.remove();
        while (!oldest.isDone() && crew.runNext(0)) {}
        // A later task's failure may have stopped the crew before this one began.
        if (unstarted.remove(oldest)) {
            oldest.run();
        }
        try {
            return oldest.get();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new AsterismException(SqlState.QUERY_CANCELLED, "the load was interrupted", interrupted);
        } catch (ExecutionException failed) {
            throw Crew.rethrow(Objects.requireNonNull(failed.getCause()));
        }
    }

    /** Forgets every task. One that has started runs to its end. */
    public void clear() {
        unstarted.clear();
        untaken.clear();
    }
}
