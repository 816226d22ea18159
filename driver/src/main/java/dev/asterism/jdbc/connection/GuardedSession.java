package dev.asterism.jdbc.connection;

import dev.asterism.jdbc.backend.BatchAnswer;
import dev.asterism.jdbc.backend.Cancellation;
import dev.asterism.jdbc.backend.Description;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.backend.LoadReport;
import dev.asterism.jdbc.backend.LoadRequest;
import dev.asterism.jdbc.backend.Preparation;
import dev.asterism.jdbc.backend.Prepared;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.jdbc.error.SqlErrors;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Lets any thread use a session and its results, one call at a time, and gives each failure the class that JDBC asks
 * for. A lost connection closes it.
 */
public final class GuardedSession implements Session {
    private interface Call<T> {
        T run() throws SQLException;
    }

    private static final Duration CHECK_TIMEOUT = Duration.ofSeconds(5);

    private final Session session;
    private final UnaryOperator<SQLException> reported;
    private final ReentrantLock lock = new ReentrantLock();
    private volatile @Nullable Cancellation running;
    private volatile @Nullable ZoneId timeZone;
    private volatile boolean closed;

    GuardedSession(Session session, UnaryOperator<SQLException> reported) {
        this.reported = reported;
        this.session = session;
    }

    public boolean isClosed() {
        return closed;
    }

    /** The session's zone, as its last statement told it. */
    @Nullable
    ZoneId timeZone() {
        return timeZone;
    }

    public void checkOpen() throws SQLException {
        if (closed) {
            throw SqlErrors.of(SqlErrors.CONNECTION_CLOSED, "The connection is closed");
        }
    }

    /** Runs a statement that returns nothing: inside the open transaction, if there is one, but never starting one. */
    public void run(String sql) throws SQLException {
        execute(sql, List.of(), ExecutionOptions.defaults()).close();
    }

    @Override
    public Prepared prepare(Preparation preparation) {
        return new GuardedPrepared(session.prepare(preparation));
    }

    @Override
    public LoadReport load(LoadRequest load, Path file, ExecutionOptions options) throws SQLException {
        return guard(options, () -> session.load(load, file, options));
    }

    @Override
    public LoadReport load(LoadRequest load, InputStream content, ExecutionOptions options) throws SQLException {
        return guard(options, () -> session.load(load, content, options));
    }

    @Override
    public LoadReport copyIn(String sql, String name, InputStream content, ExecutionOptions options)
            throws SQLException {
        return guard(options, () -> session.copyIn(sql, name, content, options));
    }

    @Override
    public long copyOut(String sql, OutputStream content, ExecutionOptions options) throws SQLException {
        return guard(options, () -> session.copyOut(sql, content, options));
    }

    @Override
    public OptionalDouble progress() {
        return session.progress();
    }

    @Override
    public boolean inTransaction() {
        lock.lock();
        try {
            return session.inTransaction();
        } finally {
            lock.unlock();
        }
    }

    /** Stops the call that is running, if any. */
    public void cancel() {
        Cancellation current = running;
        if (current != null) {
            current.cancel();
        }
    }

    @Override
    public boolean isValid(Duration timeout) {
        return !closed && session.isValid(timeout);
    }

    @Override
    public void setNetworkTimeout(Duration timeout) {
        session.setNetworkTimeout(timeout);
    }

    @Override
    public void close() throws SQLException {
        closed = true;
        session.close();
    }

    /** Is closed at once, and leaves the releasing to an executor. */
    void closeOn(Executor executor) {
        closed = true;
        executor.execute(() -> {
            try {
                session.close();
            } catch (SQLException e) {
                DriverManager.println("Asterism could not release an aborted connection: " + e.getMessage());
            }
        });
    }

    private <T> T guard(ExecutionOptions options, Call<T> call) throws SQLException {
        lock.lock();
        try {
            checkOpen();
            running = options.cancellation();
            return call.run();
        } catch (SQLException | RuntimeException | OutOfMemoryError e) {
            SQLException failure = SqlErrors.classify(e);
            String state = String.valueOf(failure.getSQLState());
            if (state.equals(SqlErrors.CANCELLED)
                    && !closed
                    && !options.timeout().isZero()
                    && !options.cancellation().isCancelled()) {
                throw reported.apply(new SQLTimeoutException(failure.getMessage(), state, failure.getCause()));
            }
            // The connection that was lost may be one to an attached database.
            if (SqlErrors.endsConnection(state) && !session.isValid(CHECK_TIMEOUT)) {
                close();
            }
            throw reported.apply(failure);
        } finally {
            running = null;
            lock.unlock();
        }
    }

    private final class GuardedPrepared implements Prepared {
        private final Prepared prepared;

        GuardedPrepared(Prepared prepared) {
            this.prepared = prepared;
        }

        @Override
        public Preparation preparation() {
            return prepared.preparation();
        }

        @Override
        public Description describe() throws SQLException {
            return guard(ExecutionOptions.defaults(), prepared::describe);
        }

        @Override
        public Result execute(List<@Nullable Object> parameters, ExecutionOptions options) throws SQLException {
            return guard(options, () -> {
                Result result = prepared.execute(parameters, options);
                timeZone = result.timeZone();
                return new GuardedResult(result, options);
            });
        }

        @Override
        public BatchAnswer executeBatch(List<List<@Nullable Object>> parameterRows, ExecutionOptions options)
                throws SQLException {
            BatchAnswer answer = guard(options, () -> prepared.executeBatch(parameterRows, options));
            Result keys = answer.keys();
            return keys == null ? answer : new BatchAnswer(answer.counts(), new GuardedResult(keys, options));
        }
    }

    private final class GuardedResult implements Result {
        private final Result result;
        private final ExecutionOptions options;
        private volatile boolean reading;
        private volatile boolean released;

        GuardedResult(Result result, ExecutionOptions options) {
            this.result = result;
            this.options = options;
        }

        @Override
        public StatementKind kind() {
            return result.kind();
        }

        @Override
        public List<ResultColumn> columns() {
            return result.columns();
        }

        @Override
        public long updateCount() {
            return result.updateCount();
        }

        @Override
        public ZoneId timeZone() {
            return result.timeZone();
        }

        @Override
        public List<String> notices() {
            return result.notices();
        }

        @Override
        public boolean isExhausted() {
            return result.isExhausted();
        }

        @Override
        public boolean unread(int rows) {
            return result.unread(rows);
        }

        @Override
        public void setFetchSize(int rows) {
            result.setFetchSize(rows);
        }

        @Override
        public @Nullable Frame next() throws SQLException {
            reading = true;
            try {
                return guard(options, () -> Optional.ofNullable(result.next())).orElse(null);
            } finally {
                reading = false;
            }
        }

        @Override
        public void close() throws SQLException {
            if (released || closed) {
                return;
            }
            released = true;
            if (reading) {
                // Another thread is waiting for rows, and holds the lock until it is stopped.
                options.cancellation().cancel();
            }
            guard(options, () -> {
                result.close();
                return result;
            });
        }
    }
}
