package dev.asterism.server.postgres;

import dev.asterism.jdbc.error.SqlErrors;
import java.sql.SQLException;

/** The SQLSTATEs that only this protocol gives. */
final class States {
    static final String INVALID_BINARY = "22P03";
    static final String BAD_COPY_FORMAT = "22P04";
    static final String FAILED_TRANSACTION = "25P02";
    static final String UNDEFINED_PORTAL = "34000";
    static final String DUPLICATE_PORTAL = "42P03";
    static final String SHUTDOWN = "57P01";
    static final String IDLE_SESSION = "57P05";

    private States() {}

    static SQLException violation(String message) {
        return SqlErrors.of(SqlErrors.PROTOCOL_VIOLATION, message);
    }

    /** A client's name for something, fit for a message. */
    static String quote(String name) {
        return SqlErrors.oneLine("\"%.70s\"".formatted(name));
    }
}
