package dev.asterism.executor.pipeline;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Stops a statement, from any thread or when its time is up; and shows those who might stop it how far it is. */
public final class CancelFlag {
    private static final long NO_DEADLINE = Long.MIN_VALUE;

    private final Progress progress = new Progress();
    private final BooleanSupplier cancelledOutside;
    private volatile boolean cancelled;
    private volatile long deadline = NO_DEADLINE;
    private volatile long borrowedUntil = NO_DEADLINE;

    public CancelFlag() {
        this(() -> false);
    }

    /** For work in a host that has a flag of its own, and cannot call {@link #cancel}. */
    public CancelFlag(BooleanSupplier cancelledOutside) {
        this.cancelledOutside = cancelledOutside;
    }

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

    /** Lets another statement do this one's work, for at most so long. Null ends that. */
    public void lendFor(@Nullable Duration limit) {
        borrowedUntil = limit == null ? NO_DEADLINE : System.nanoTime() + limit.toNanos();
    }

    /** Throws {@code 57014} if the statement must stop. */
    public void check() {
        if (cancelled || cancelledOutside.getAsBoolean()) {
            throw new AsterismException(SqlState.QUERY_CANCELLED, "the statement was cancelled");
        }
        if (hasPassed(deadline)) {
            throw new AsterismException(SqlState.QUERY_CANCELLED, "the statement timed out");
        }
        if (hasPassed(borrowedUntil)) {
            throw new AsterismException(
                    SqlState.QUERY_CANCELLED,
                    "the result lay unread while others needed its memory, and was too slow to be moved to disk; run the query again");
        }
    }

    private static boolean hasPassed(long end) {
        return end != NO_DEADLINE && System.nanoTime() - end > 0;
    }
}
