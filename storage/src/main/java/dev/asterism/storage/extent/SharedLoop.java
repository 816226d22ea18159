package dev.asterism.storage.extent;

import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;

/**
 * A loop whose steps the caller shares with whichever helpers turn up. It waits only for steps that a helper has begun,
 * so a busy pool slows it and never stalls it.
 */
final class SharedLoop {
    private final int steps;
    private final IntConsumer body;
    private final AtomicInteger next = new AtomicInteger();
    private final Semaphore done = new Semaphore(0);
    private final AtomicReference<Throwable> failure = new AtomicReference<>();

    private SharedLoop(int steps, IntConsumer body) {
        this.steps = steps;
        this.body = body;
    }

    static void run(int steps, Executor helpers, IntConsumer body) {
        SharedLoop loop = new SharedLoop(steps, body);
        int wanted = Math.min(steps, Runtime.getRuntime().availableProcessors()) - 1;
        while (wanted > 0 && loop.offerTo(helpers)) {
            wanted--;
        }
        loop.work();
        loop.done.acquireUninterruptibly(steps);
        Throwable thrown = loop.failure.get();
        if (thrown instanceof Error error) {
            throw error;
        }
        if (thrown instanceof RuntimeException exception) {
            throw exception;
        }
    }

    private boolean offerTo(Executor helpers) {
        try {
            helpers.execute(this::work);
            return true;
        } catch (RejectedExecutionException e) {
            return false;
        }
    }

    private void work() {
        for (int step = next.getAndIncrement(); step < steps; step = next.getAndIncrement()) {
            try {
                if (failure.get() == null) {
                    body.accept(step);
                }
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            } finally {
                done.release();
            }
        }
    }
}
