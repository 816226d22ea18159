package dev.asterism.jdbc.backend;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * One connection's state in a database. One thread uses it at a time, but {@link Cancellation#cancel} and {@link
 * #close} may come from any thread. Several of its results may be open at once.
 *
 * <p>Whatever SQL can say is said in SQL: {@code COMMIT}, {@code ROLLBACK}, savepoints, {@code SET}, and metadata
 * through {@code information_schema}. Every failure is an {@link SQLException} with a SQLSTATE and a one-line message,
 * and {@link dev.asterism.jdbc.error.ErrorFields#of} gives its fields.
 */
public interface Session extends AutoCloseable {
    /** Gives a handle at no cost. A fault of the statement shows when it is described or run. */
    Prepared prepare(Preparation preparation);

    /** Prepares a statement and runs it once. */
    default Result execute(String sql, List<@Nullable Object> parameters, ExecutionOptions options)
            throws SQLException {
        return prepare(Preparation.of(sql)).execute(parameters, options);
    }

    /** Loads a file of this machine, as one statement. */
    LoadReport load(LoadRequest load, Path file, ExecutionOptions options) throws SQLException;

    /** Loads a stream, as one statement, and leaves it open. */
    LoadReport load(LoadRequest load, InputStream content, ExecutionOptions options) throws SQLException;

    /** Runs {@code COPY ... FROM} with a stream as its file, and leaves the stream open. Errors call it by the name. */
    LoadReport copyIn(String sql, String name, InputStream content, ExecutionOptions options) throws SQLException;

    /** Runs {@code COPY ... TO} with a stream as its file, leaves the stream open, and returns the number of rows. */
    long copyOut(String sql, OutputStream content, ExecutionOptions options) throws SQLException;

    /** The share of the running statement that is done, if one runs and can tell. Any thread may ask. */
    OptionalDouble progress();

    /** Whether a transaction is open, begun by {@code BEGIN} or by a statement without auto-commit. */
    boolean inTransaction();

    /** Tells whether the database still answers this session. */
    boolean isValid(Duration timeout);

    /** Limits each wait for the network, for a session that has one. Zero waits for ever. */
    default void setNetworkTimeout(Duration timeout) {}

    /** Cancels what is running, closes open results and rolls back. Closing twice is harmless. */
    @Override
    void close() throws SQLException;
}
