package dev.asterism.engine.client;

import dev.asterism.jdbc.error.ErrorFields;
import dev.asterism.jdbc.error.SessionFailure;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.sql.SQLException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns whatever goes wrong into an {@link SQLException} with a SQLSTATE and one line. */
public final class Failures {
    private Failures() {}

    public static <T> T translating(Supplier<T> work) throws SQLException {
        try {
            return work.get();
        } catch (RuntimeException | Error failure) {
            throw translate(failure);
        }
    }

    public static SQLException translate(Throwable failure) {
        if (failure instanceof AsterismException known) {
            return new SessionFailure(known.state().code(), oneLine(known.getMessage()), fields(known), known);
        } else if (failure instanceof Error && failure.getCause() instanceof VirtualMachineError wrapped) {
            return translate(wrapped); // Calcite's caches wrap what goes wrong while they load.
        } else if (failure instanceof OutOfMemoryError) {
            return exception(SqlState.OUT_OF_MEMORY, "out of memory: the Java heap is full; raise -Xmx", failure);
        } else if (failure instanceof StackOverflowError) {
            return exception(SqlState.STATEMENT_TOO_COMPLEX, "the statement is nested too deeply", null);
        }
        return exception(SqlState.INTERNAL_ERROR, "internal error: " + failure, failure);
    }

    public static void run(Runnable work) throws SQLException {
        translating(() -> {
            work.run();
            return true;
        });
    }

    private static ErrorFields fields(AsterismException failure) {
        AsterismException.Position position = failure.position();
        return new ErrorFields(
                oneLine(failure.problem()),
                position == null ? 0 : position.line(),
                position == null ? 0 : position.column(),
                oneLine(failure.detail()),
                oneLine(failure.hint()),
                failure.schema(),
                failure.table(),
                failure.column(),
                failure.constraint());
    }

    private static SQLException exception(SqlState state, String message, @Nullable Throwable cause) {
        return new SQLException(oneLine(message), state.code(), cause);
    }

    /** Names and values in a message are the user's, and may hold line ends or a terminal's control codes. */
    private static String oneLine(String message) {
        return message.replace("\n", "\\n").replace("\r", "\\r").replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
    }
}
