package dev.asterism.engine;

import dev.asterism.engine.execution.IndexConditions;
import dev.asterism.engine.result.IdleResults;
import dev.asterism.executor.schedule.Scheduler;
import dev.asterism.planner.limit.DeepStack;
import dev.asterism.storage.store.StoreOptions;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** What all databases in this JVM share, so that opening more of them takes no more threads or memory. */
final class SharedResources {
    private static final long IDLE_SECONDS = 30;

    static final Executor WORKERS = workers("asterism-worker-");

    static final Scheduler SCHEDULER = new Scheduler(WORKERS, workers("asterism-long-worker-"));

    /** What one statement may reserve unless it is told otherwise: half of the default budget. */
    static final long STATEMENT_BYTES = Runtime.getRuntime().maxMemory() / 4;

    /** No setting reserves more than this, since the JVM needs the rest. */
    static final long CEILING_BYTES = Runtime.getRuntime().maxMemory() / 3 * 2;

    /** Its cache's pool is the one budget of every database that was not given its own. */
    static final StoreOptions STORE_OPTIONS =
            StoreOptions.defaults().withEncoders(WORKERS).withConditions(new IndexConditions());

    static final IdleResults IDLE_RESULTS =
            new IdleResults(STORE_OPTIONS.cache().pool());

    private static final Set<Database> OPEN = new HashSet<>();
    private static ResourceUsage leaked = ResourceUsage.NONE;

    private SharedResources() {}

    static synchronized void opened(Database database) {
        OPEN.add(database);
    }

    static synchronized void closed(Database database) {
        if (OPEN.remove(database)) {
            leaked = leaked.plus(database.usage());
        }
    }

    static synchronized ResourceUsage usage() {
        ResourceUsage writers = new ResourceUsage(STORE_OPTIONS.cache().pool().buffered(), 0, 0, 0);
        return OPEN.stream().map(Database::usage).reduce(leaked.plus(writers), ResourceUsage::plus);
    }

    /** Daemon threads that end when idle, so nobody has to shut them down. */
    private static Executor workers(String name) {
        int cores = Runtime.getRuntime().availableProcessors();
        AtomicInteger started = new AtomicInteger();
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                cores,
                cores,
                IDLE_SECONDS,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                task -> DeepStack.newThread(task, name + started.incrementAndGet()));
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}
