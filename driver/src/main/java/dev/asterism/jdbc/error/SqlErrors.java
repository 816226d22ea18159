package dev.asterism.jdbc.error;

import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTransactionRollbackException;
import org.jspecify.annotations.Nullable;

/** Makes exceptions of the class that belongs to their SQLSTATE. The codes are PostgreSQL's. */
public final class SqlErrors {
    public static final String TOO_MANY_RESULTS = "0100E";
    public static final String NO_DATA = "02000";
    public static final String PARAMETER_COUNT_MISMATCH = "07001";
    public static final String CANNOT_CONNECT = "08001";
    public static final String CONNECTION_CLOSED = "08003";
    public static final String CONNECTION_REJECTED = "08004";
    public static final String CONNECTION_LOST = "08006";
    public static final String OUTCOME_UNKNOWN = "08007";
    public static final String PROTOCOL_VIOLATION = "08P01";
    public static final String NOT_SUPPORTED = "0A000";
    public static final String OUT_OF_RANGE = "22003";
    public static final String DATETIME_OUT_OF_RANGE = "22008";
    public static final String CANNOT_CONVERT = "22018";
    public static final String INVALID_ENCODING = "22021";
    public static final String INVALID_ARGUMENT = "22023";
    public static final String INVALID_CURSOR_STATE = "24000";
    public static final String IN_TRANSACTION = "25001";
    public static final String NO_TRANSACTION = "25P01";
    public static final String LOGIN_REFUSED = "28000";
    public static final String WRONG_PASSWORD = "28P01";
    public static final String INVALID_SAVEPOINT = "3B001";
    public static final String UNKNOWN_CATALOG = "3D000";
    public static final String NOT_ALLOWED = "42501";
    public static final String UNDEFINED_COLUMN = "42703";
    public static final String UNDEFINED_OBJECT = "42704";
    public static final String WRONG_OBJECT_TYPE = "42809";
    public static final String DISK_FULL = "53100";
    public static final String OUT_OF_MEMORY = "53200";
    public static final String TOO_MANY_CONNECTIONS = "53300";
    public static final String LIMIT_EXCEEDED = "54000";
    public static final String OBJECT_CLOSED = "55000";
    public static final String CANCELLED = "57014";
    public static final String IO_ERROR = "58030";
    public static final String UNDEFINED_FILE = "58P01";
    public static final String INTERNAL_ERROR = "XX000";

    private SqlErrors() {}

    public static SQLException of(String state, String message) {
        return of(state, message, null);
    }

    public static SQLException of(String state, String message, @Nullable Throwable cause) {
        return switch (StateClass.of(state)) {
            case CONNECTION -> new SQLNonTransientConnectionException(message, state, cause);
            case UNSUPPORTED -> new SQLFeatureNotSupportedException(message, state, cause);
            case DATA -> new SQLDataException(message, state, cause);
            case CONSTRAINT -> new SQLIntegrityConstraintViolationException(message, state, cause);
            case LOGIN -> new SQLInvalidAuthorizationSpecException(message, state, cause);
            case ROLLBACK -> new SQLTransactionRollbackException(message, state, cause);
            case SYNTAX -> new SQLSyntaxErrorException(message, state, cause);
            case OTHER -> new SQLException(message, state, cause);
        };
    }

    /** Any failure as an exception with a SQLSTATE and a one-line message. */
    public static SQLException classify(Throwable failure) {
        if (failure instanceof SQLException known && known.getSQLState() != null) {
            return known;
        }
        if (failure instanceof OutOfMemoryError) {
            return of(OUT_OF_MEMORY, "The Java heap is full", failure);
        }
        return of(INTERNAL_ERROR, "Internal error: " + oneLine(failure.toString()), failure);
    }

    /** Whether a state tells of a connection that broke, or that the database ended: killed, or idle in a transaction. */
    public static boolean endsConnection(String state) {
        return state.startsWith("08") || state.equals("57P01") || state.equals("25P03");
    }

    /** Refuses a feature by its name. */
    public static SQLFeatureNotSupportedException unsupported(String feature) {
        return new SQLFeatureNotSupportedException(feature + " is not supported", NOT_SUPPORTED);
    }

    public static SQLException invalidArgument(String message) {
        return of(INVALID_ARGUMENT, message);
    }

    /** Fails unless a limit, size or timeout is zero or more. */
    public static void requireNotNegative(String name, long value) throws SQLException {
        if (value < 0) {
            throw invalidArgument("The " + name + " must not be negative, but is " + value);
        }
    }

    /** Checks a column's or a parameter's number, which counts from 1, and returns it counted from 0. */
    public static int checkIndex(String noun, int number, int count) throws SQLException {
        if (number < 1 || number > count) {
            throw invalidArgument("There is no " + noun + " " + number + "; the number of " + noun + "s is " + count);
        }
        return number - 1;
    }

    /** Text with each run of line breaks and other control characters made into a space. */
    public static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\u2028\\u2029]+", " ").strip();
    }
}
