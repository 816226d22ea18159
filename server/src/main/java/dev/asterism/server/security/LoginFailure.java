package dev.asterism.server.security;

import dev.asterism.jdbc.error.SqlErrors;
import java.sql.SQLException;

/** A login that is refused. The message tells nothing of which users exist. */
public final class LoginFailure extends Exception {
    private static final long serialVersionUID = 1L;

    /** Why, with PostgreSQL's SQLSTATE. */
    public enum Reason {
        MISSING("28000", "This server needs a user and a password"),
        WRONG("28P01", "The user or the password is wrong"),
        TOO_MANY("28000", "Too many failed logins; try again in a minute");

        private final String sqlState;
        private final String message;

        Reason(String sqlState, String message) {
            this.sqlState = sqlState;
            this.message = message;
        }
    }

    private final Reason reason;

    public LoginFailure(Reason reason) {
        super(reason.message, null, false, false);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }

    public SQLException toSqlException() {
        return SqlErrors.of(reason.sqlState, reason.message);
    }
}
