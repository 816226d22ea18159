package dev.asterism.planner.rollup;

/** Why a query is no rollup, or why a rollup does not answer an aggregate. The message is for people. */
public final class Mismatch extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Mismatch(String reason) {
        super(reason, null, false, false);
    }
}
