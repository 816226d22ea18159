package dev.asterism.executor.pipeline;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.time.Duration;

/** Stops a statement, from any thread or when its time is up; and shows those who might stop it how far it is. */
public final class CancelFlag {
    private static final long NO_DEADLINE = Long.MIN_VALUE;

    private final Progress progress = new Progress();
    private volatile boolean cancelled;
    private volatile long deadline = NO_DEADLINE;

    public Progress progress() {
        return progress;
    }

    public void cancel() {
        cancelled = true;
    }

    /** Allows this much more time, from now. */
    public void expireAfter(Duration timeout) {
        deadline = System.nanoTime() + timeout.toNanos();
    }

    /** Allows unlimited time. */
    public void clearDeadline() {
        deadline = NO_DEADLINE;
    }

    /** Throws {@code 57014} if the statement must stop. */
    public void check() {
        if (cancelled) {
            throw new AsterismException(SqlState.QUERY_CANCELLED, "the statement was cancelled");
        }
        long end = deadline;
        if (end != NO_DEADLINE && System.nanoTime() - end > 0) {
            throw new AsterismException(SqlState.QUERY_CANCELLED, "the statement timed out");
        }
    }
}
