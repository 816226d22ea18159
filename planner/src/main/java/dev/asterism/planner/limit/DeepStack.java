package dev.asterism.planner.limit;

import java.util.Objects;
import java.util.concurrent.*;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Threads with stack enough for any statement within the limits. A stack takes memory only as far as it is used. */
public final class DeepStack {
    private static final long BYTES = 64 << 20;
    private static final long IDLE_SECONDS = 2;

    private static final Executor THREADS = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            task -> newThread(task, "asterism-deep"));

    private static final class DeepThread extends Thread {
        DeepThread(Runnable task, String name) {
            super(null, task, name, BYTES);
        }
    }

    private DeepStack() {}

    /** A daemon thread that has not been started. */
    public static Thread newThread(Runnable task, String name) {
        Thread thread = new DeepThread(task, name);
        thread.setDaemon(true);
        return thread;
    }

    /** Whether the calling thread has such a stack. */
    public static boolean isCurrent() {
        return Thread.currentThread() instanceof DeepThread;
    }

    /** Does work on such a stack, and waits for its end. What it throws is thrown here. */
    public static <T extends @Nullable Object> T call(Supplier<T> work) {
        if (isCurrent()) {
            return work.get();
        }
        try {
            return CompletableFuture.supplyAsync(work, THREADS).join();
        } catch (CompletionException failed) {
            if (failed.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) Objects.requireNonNull(failed.getCause());
        }
    }
}
