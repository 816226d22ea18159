package dev.asterism.engine.attach;

import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.store.Store;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The attached databases that one database has used, each with its pool. Threads may share it. */
public final class Attachments implements AutoCloseable {
    private static final int IDLE_THREAD_SECONDS = 5;

    private final Passwords passwords;
    private final Map<AttachmentDefinition, Source> sources = new ConcurrentHashMap<>();

    /** Never shut down, since connections are closed on it after the database is. Idle threads end. */
    private final Executor threads = new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, IDLE_THREAD_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), work -> {
                Thread thread = new Thread(work, "asterism-attached");
                thread.setDaemon(true);
                return thread;
            });

    private volatile AttachPolicy policy = AttachPolicy.NONE;

    public Attachments(Passwords passwords) {
        this.passwords = passwords;
    }

    public Passwords passwords() {
        return passwords;
    }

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
    private void release(AttachmentDefinition attachment) {
        Source source = sources.remove(attachment);
        if (source != null) {
            source.retire();
            source.awaitClosed();
        }
    }

    /** Lets go of an attachment's connections and its password, unless a store's committed catalog has it. */
    public void discardUnlessIn(Store store, AttachmentDefinition attachment) {
        try (Snapshot committed = store.snapshot()) {
            if (committed.catalog().attachments().contains(attachment)) {
                return;
            }
        }
        passwords.discard(attachment);
        release(attachment);
    }

    Source source(AttachmentDefinition attachment) {
        AttachmentDefinition complete = passwords.complete(attachment);
        policy.check(complete);
        return sources.computeIfAbsent(attachment, first -> new Source(new Pool(complete, threads)));
    }

    @Override
    public void close() {
        sources.keySet().forEach(this::release);
    }
}
