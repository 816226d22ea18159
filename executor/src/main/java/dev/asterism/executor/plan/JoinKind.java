package dev.asterism.executor.plan;

/** What a join returns. The left side is the probe, and the right side is the one that is built into a table. */
public enum JoinKind {
    INNER,
    /** Also probe rows with no match. */
    LEFT,
    /** Also build rows with no match. */
    RIGHT,
    FULL,
    /** Probe rows that have a match, once, with the probe's channels alone. */
    SEMI,
    /** Probe rows that have no match, with the probe's channels alone. */
    ANTI,
    /** Build rows that have a match, once, with the build's channels alone. */
    RIGHT_SEMI,
    /** Build rows that have no match, with the build's channels alone. */
    RIGHT_ANTI,
    /**
     * The probe's channels and a boolean: true if the keys and the residual hold for some build row, else NULL if for
     * some row they were unknown, else false.
     */
    MARK,
    /** As {@link #MARK}, but false in the place of NULL, which is cheaper. */
    EXISTS
}
