package dev.asterism.jdbc.connection;

import dev.asterism.jdbc.backend.Cancellation;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.GeneratedKeys;
import dev.asterism.jdbc.backend.Preparation;
import dev.asterism.jdbc.backend.Prepared;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.metadata.Listing;
import dev.asterism.jdbc.result.FrameResultSet;
import dev.asterism.jdbc.result.ResultOwner;
import dev.asterism.jdbc.text.SqlScript;
import dev.asterism.jdbc.text.SqlText;
import java.sql.BatchUpdateException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement. A text of several statements runs them all, in order, and gives one result for each. */
public class SessionStatement extends StatementSettings {
    /** What one statement gave. The count is -1 beside rows. */
    private record Outcome(@Nullable ResultSet rows, long updateCount) {}

    private static final Outcome NO_MORE = new Outcome(null, -1);

    private final Deque<Outcome> waiting = new ArrayDeque<>();
    private final List<ResultSet> opened = new ArrayList<>();
    private final List<String> batch = new ArrayList<>();
    private final Owner owner = new Owner();
    private Outcome current = NO_MORE;
    private StatementKind lastKind = StatementKind.UNKNOWN;
    private @Nullable ResultSet generatedKeys;
    private volatile Cancellation cancellation = new Cancellation();
    private volatile boolean running;
    private volatile boolean closed;

    SessionStatement(SessionConnection connection, ResultKind kind) {
        super(connection, kind);
    }

    static String requireSql(@Nullable String sql) throws SQLException {
        if (sql == null) {
            throw SqlErrors.invalidArgument("The SQL text is null");
        }
        return sql;
    }

    /** Work on the session that {@link #cancel} can stop. */
    interface Execution<T> {
        T run(ExecutionOptions options) throws SQLException;
    }

    /** Drops the last execution's results and runs the next. */
    final <T> T start(Execution<T> execution) throws SQLException {
        checkOpen();
        closeResults();
        warnings.clear();
        connection.closeAtCommit(this, kind.holdability() == ResultSet.CLOSE_CURSORS_AT_COMMIT);
        Cancellation next = new Cancellation();
        cancellation = next;
        running = true;
        try {
            return execution.run(options(next));
        } catch (SQLException e) {
            closeResults();
            throw e;
        } finally {
            running = false;
        }
    }

    /** Runs statements, each with its share of the parameters, and tells whether the first gave rows. */
    final boolean run(List<Prepared> statements, List<@Nullable Object> parameters) throws SQLException {
        return start(options -> {
            if (statements.isEmpty()) {
                add(new Outcome(null, 0));
            }
            int used = 0;
            for (Prepared statement : statements) {
                int end = statements.size() == 1 || parameters.isEmpty()
                        ? parameters.size()
                        : used + SqlText.countParameters(statement.preparation().sql());
                Result result = statement.execute(parameters.subList(used, end), options);
                lastKind = result.kind();
                boolean givesKeys =
                        statement.preparation().keys().wanted() && result.kind().changesRows();
                add(givesKeys ? keepAsKeys(result) : outcome(result));
                used = end;
            }
            return advance();
        });
    }

    /** The kind of the last statement that ran. */
    public final StatementKind lastKind() {
        return lastKind;
    }

    private Outcome outcome(Result result) throws SQLException {
        keepNotices(result);
        if (result.columns().isEmpty()) {
            result.close();
            return new Outcome(null, Math.max(0, result.updateCount()));
        }
        try {
            ResultSet rows = new FrameResultSet(owner, result, kind.scrollable());
            rows.setFetchSize(getFetchSize());
            return new Outcome(rows, -1);
        } catch (SQLException e) {
            result.close();
            throw e;
        }
    }

    private void keepNotices(Result result) {
        for (String notice : result.notices()) {
            warnings.add(Warnings.NOTICE, notice);
        }
    }

    /** Of several statements in one text, the last one's keys are kept. */
    private Outcome keepAsKeys(Result result) throws SQLException {
        long count = result.updateCount();
        keepKeys(result);
        return new Outcome(null, count);
    }

    final void keepKeys(Result result) throws SQLException {
        replaceKeys(outcome(result).rows());
    }

    private void replaceKeys(@Nullable ResultSet keys) throws SQLException {
        ResultSet old;
        synchronized (this) {
            old = generatedKeys;
            generatedKeys = keys;
        }
        if (old != null) {
            old.close();
        }
    }

    private synchronized void add(Outcome outcome) {
        waiting.add(outcome);
        if (outcome.rows() != null) {
            opened.add(outcome.rows());
        }
    }

    private synchronized boolean advance() {
        current = waiting.isEmpty() ? NO_MORE : waiting.remove();
        return current.rows() != null;
    }

    final void closeResults() throws SQLException {
        connection.closeAtCommit(this, false);
        List<ResultSet> results;
        synchronized (this) {
            results = List.copyOf(opened);
            opened.clear();
            waiting.clear();
            current = NO_MORE;
        }
        for (ResultSet rows : results) {
            rows.close();
        }
        replaceKeys(null);
    }

    /** The rows of a query that has just run. */
    final ResultSet requireRows() throws SQLException {
        ResultSet rows = getResultSet();
        if (rows == null) {
            throw SqlErrors.of(SqlErrors.NO_DATA, "The statement returned no result set; use executeUpdate or execute");
        }
        return rows;
    }

    @Override
    final long requireCount() throws SQLException {
        if (getResultSet() != null) {
            closeResults();
            throw unexpectedRows();
        }
        return Math.max(0, getLargeUpdateCount());
    }

    private static SQLException unexpectedRows() {
        return SqlErrors.of(
                SqlErrors.TOO_MANY_RESULTS, "The statement returned a result set; use executeQuery or execute");
    }

    static BatchUpdateException batchFailure(SQLException cause, long[] counts) {
        BatchUpdateException failure =
                new BatchUpdateException(cause.getMessage(), cause.getSQLState(), 0, counts, cause);
        failure.setNextException(cause);
        return failure;
    }

    /** The statements of a text. A single one keeps its place, so that errors name the right line and column. */
    static List<Prepared> prepare(Session session, String text, GeneratedKeys keys) {
        List<SqlScript.Part> parts = SqlScript.split(text);
        return parts.size() == 1
                ? List.of(session.prepare(Preparation.of(text, keys)))
                : parts.stream()
                        .map(part -> session.prepare(Preparation.of(part.sql(), keys)))
                        .toList();
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        return execute(sql, GeneratedKeys.NONE);
    }

    @Override
    boolean execute(String sql, GeneratedKeys keys) throws SQLException {
        return run(prepare(connection.session(), translateEscapes(requireSql(sql)), keys), List.of());
    }

    @Override
    public ResultSet getGeneratedKeys() throws SQLException {
        checkOpen();
        synchronized (this) {
            return generatedKeys != null
                    ? generatedKeys
                    : new FrameResultSet(owner, new Listing("GENERATED_KEY:long"), false);
        }
    }

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        execute(sql);
        return requireRows();
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        execute(sql);
        return requireCount();
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        checkOpen();
        batch.add(translateEscapes(requireSql(sql)));
    }

    @Override
    public void clearBatch() throws SQLException {
        checkOpen();
        batch.clear();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        List<String> statements = List.copyOf(batch);
        batch.clear();
        return start(options -> {
            long[] counts = new long[statements.size()];
            for (int done = 0; done < counts.length; done++) {
                try (Result result = connection.session().execute(statements.get(done), List.of(), options)) {
                    if (result.updateCount() < 0) {
                        throw unexpectedRows();
                    }
                    keepNotices(result);
                    counts[done] = result.updateCount();
                } catch (SQLException e) {
                    throw batchFailure(e, Arrays.copyOf(counts, done));
                }
            }
            return counts;
        });
    }

    @Override
    public synchronized @Nullable ResultSet getResultSet() throws SQLException {
        checkOpen();
        return current.rows();
    }

    @Override
    public synchronized long getLargeUpdateCount() throws SQLException {
        checkOpen();
        return current.updateCount();
    }

    @Override
    public boolean getMoreResults(int currentResult) throws SQLException {
        if (currentResult != CLOSE_CURRENT_RESULT
                && currentResult != KEEP_CURRENT_RESULT
                && currentResult != CLOSE_ALL_RESULTS) {
            throw SqlErrors.invalidArgument(currentResult + " does not say what to do with the current result");
        }
        ResultSet rows = getResultSet();
        List<ResultSet> finished = currentResult == CLOSE_ALL_RESULTS
                ? handedOut()
                : currentResult == CLOSE_CURRENT_RESULT && rows != null ? List.of(rows) : List.of();
        for (ResultSet result : finished) {
            result.close();
        }
        return advance();
    }

    private synchronized List<ResultSet> handedOut() {
        int unseen =
                (int) waiting.stream().filter(outcome -> outcome.rows() != null).count();
        return List.copyOf(opened.subList(0, opened.size() - unseen));
    }

    private synchronized boolean isComplete() throws SQLException {
        for (ResultSet rows : opened) {
            if (!rows.isClosed()) {
                return false;
            }
        }
        return !opened.isEmpty();
    }

    @Override
    public void cancel() throws SQLException {
        checkOpen();
        cancellation.cancel();
    }

    @Override
    public void close() throws SQLException {
        closed = true;
        if (running) {
            cancellation.cancel();
        }
        closeResults();
    }

    @Override
    public boolean isClosed() {
        return closed || connection.isClosed();
    }

    private final class Owner implements ResultOwner {
        @Override
        public Statement statement() {
            return SessionStatement.this;
        }

        @Override
        public boolean isClosed() {
            return SessionStatement.this.isClosed();
        }

        @Override
        public int holdability() {
            return kind.holdability();
        }

        @Override
        public int maxFieldSize() {
            return maxFieldSize;
        }

        @Override
        public void resultClosed() throws SQLException {
            if (!isClosed() && isCloseOnCompletion() && isComplete()) {
                close();
            }
        }
    }
}
