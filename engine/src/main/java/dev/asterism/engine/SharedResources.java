package dev.asterism.engine;

import dev.asterism.executor.memory.MemoryBudget;
import dev.asterism.storage.store.StoreOptions;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** What all databases in this JVM share, so that opening more of them takes no more threads or memory. */
final class SharedResources {
    private static final long IDLE_SECONDS = 30;

    static final Executor WORKERS = workers();
    static final MemoryBudget MEMORY = new MemoryBudget(Runtime.getRuntime().maxMemory() / 4);
    static final StoreOptions STORE_OPTIONS = StoreOptions.defaults().withEncoders(WORKERS);

    private SharedResources() {}

    /** Daemon threads that end when idle, so nobody has to shut them down. */
    private static Executor workers() {
        int cores = Runtime.getRuntime().availableProcessors();
        AtomicInteger started = new AtomicInteger();
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                cores, cores, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
                    Thread thread = new Thread(task, "asterism-worker-" + started.incrementAndGet());
                    thread.setDaemon(true);
                    return thread;
                });
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}
