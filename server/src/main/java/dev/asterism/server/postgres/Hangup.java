package dev.asterism.server.postgres;

import dev.asterism.jdbc.error.SqlErrors;
import java.io.IOException;
import java.sql.SQLException;

/** Ends a connection, with a last error for its client. */
final class Hangup extends IOException {
    private static final long serialVersionUID = 1L;

    private final SQLException reason;

    Hangup(SQLException reason) {
        super(reason);
        this.reason = reason;
    }

    Hangup(String state, String message) {
        this(SqlErrors.of(state, message));
    }

    SQLException reason() {
        return reason;
    }
}
