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
    EXISTS;

    /** Whether a probe row with no match is returned beside NULLs. */
    public boolean padsProbeRows() {
        return this == LEFT || this == FULL;
    }

    /** Whether a probe row with no match has no effect, so that it may be dropped early. */
    public boolean ignoresUnmatchedProbeRows() {
        return switch (this) {
            case INNER, SEMI, RIGHT, RIGHT_SEMI, RIGHT_ANTI -> true;
            case LEFT, FULL, ANTI, MARK, EXISTS -> false;
        };
    }

    /** Whether some build rows are returned once all the probe rows have passed. */
    public boolean returnsBuildRows() {
        return switch (this) {
            case RIGHT, FULL, RIGHT_SEMI, RIGHT_ANTI -> true;
            case INNER, LEFT, SEMI, ANTI, MARK, EXISTS -> false;
        };
    }
}
