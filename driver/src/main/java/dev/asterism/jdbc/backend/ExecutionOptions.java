package dev.asterism.jdbc.backend;

import java.time.Duration;

/**
 * The connection's and the statement's settings for one execution.
 *
 * @param autoCommit when false, a transaction begins unless one is open
 * @param maxRows the most rows to return; 0 for all
 * @param fetchSize the most rows to carry over a network at a time; 0 for as many as suit it
 * @param timeout how long the statement may work, not counting time that waits for the reader; zero for ever
 */
public record ExecutionOptions(
        boolean autoCommit,
        boolean readOnly,
        long maxRows,
        int fetchSize,
        Duration timeout,
        Cancellation cancellation) {
    public ExecutionOptions(
            boolean autoCommit, boolean readOnly, long maxRows, Duration timeout, Cancellation cancellation) {
        this(autoCommit, readOnly, maxRows, 0, timeout, cancellation);
    }

    /** Auto-commit, with no limits. */
    public static ExecutionOptions defaults() {
        return new ExecutionOptions(true, false, 0, Duration.ZERO, new Cancellation());
    }
}
