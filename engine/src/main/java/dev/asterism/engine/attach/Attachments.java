package dev.asterism.engine.attach;

import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.storage.catalog.AttachmentDefinition;
import java.util.Map;
import java.util.concurrent.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The attached databases that one database has used, each with its pool. Threads may share it. */
public final class Attachments implements AutoCloseable {
    private static final int IDLE_THREAD_SECONDS = 5;

    private final Map<AttachmentDefinition, Source> sources = new ConcurrentHashMap<>();

    /** Never shut down, since connections are closed on it after the database is. Idle threads end. */
    private final Executor threads = new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, IDLE_THREAD_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), work -> {
                Thread thread = new Thread(work, "asterism-attached");
                thread.setDaemon(true);
                return thread;
            });

    private volatile AttachPolicy policy = AttachPolicy.NONE;

    /** It holds for what was attached before, too. At first nothing is allowed. */
    public void allow(AttachPolicy policy) {
        this.policy = policy;
    }

    /** Fails unless a database may be attached and answers. It keeps no pool, since the attaching may be rolled back. */
    public void verify(AttachmentDefinition attachment, CancelFlag cancel) {
        policy.check(attachment);
        Source source = new Source(new Pool(attachment, threads));
        try {
            source.verify(cancel);
        } finally {
            source.retire();
        }
        source.awaitClosed();
    }

    /** Closes a database's connections once running statements are done with them. A later use opens new ones. */
    public void release(AttachmentDefinition attachment) {
        Source source = sources.remove(attachment);
        if (source != null) {
            source.retire();
            source.awaitClosed();
        }
    }

    Source source(AttachmentDefinition attachment) {
        policy.check(attachment);
        return sources.computeIfAbsent(attachment, first -> new Source(new Pool(attachment, threads)));
    }

    @Override
    public void close() {
        sources.keySet().forEach(this::release);
    }
}
