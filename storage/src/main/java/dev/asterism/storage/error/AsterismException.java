package dev.asterism.storage.error;

import org.jspecify.annotations.Nullable;

/** A failure to report to the user: a SQLSTATE and one line that names the object and the value. */
public final class AsterismException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final SqlState state;

    public AsterismException(SqlState state, String message) {
        this(state, message, null);
    }

    public AsterismException(SqlState state, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.state = state;
    }

    /** Refuses valid SQL by the name of its feature. */
    public static AsterismException unsupported(String feature) {
        return new AsterismException(SqlState.FEATURE_NOT_SUPPORTED, feature + " is not supported");
    }

    public SqlState state() {
        return state;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
