package dev.asterism.executor.scalar.json;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;

/** A path does not fit a value. Filters and {@code ON ERROR} take this for an answer, so it has no stack trace. */
public final class PathFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final SqlState state;

    public PathFailure(SqlState state, String message) {
        super(message, null, false, false);
        this.state = state;
    }

    public AsterismException asError() {
        return new AsterismException(state, String.valueOf(getMessage()));
    }
}
