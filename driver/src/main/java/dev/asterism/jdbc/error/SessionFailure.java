package dev.asterism.jdbc.error;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A failure with fields, as a session throws it. The driver gives it its JDBC class on the way to a program. */
public final class SessionFailure extends SQLException {
    private static final long serialVersionUID = 1L;

    private final ErrorFields fields;

    public SessionFailure(String state, String message, ErrorFields fields, @Nullable Throwable cause) {
        super(message, state, cause);
        this.fields = fields;
    }

    ErrorFields fields() {
        return fields;
    }
}
