package dev.asterism.jdbc.connection;

import dev.asterism.jdbc.backend.Cancellation;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.GeneratedKeys;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.result.PositionedResultSet;
import dev.asterism.jdbc.result.SelfWrapper;
import dev.asterism.jdbc.text.SqlText;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The part of a statement that holds its limits and hints. */
public abstract class StatementSettings extends SelfWrapper implements Statement {
    final SessionConnection connection;
    final ResultKind kind;
    final Warnings warnings = new Warnings();
    int maxFieldSize;
    private long maxRows;
    private int timeoutSeconds;
    private int fetchSize;
    private int fetchDirection = ResultSet.FETCH_FORWARD;
    private boolean escapeProcessing = true;
    private boolean poolable = this instanceof PreparedStatement;
    private boolean closeOnCompletion;

    StatementSettings(SessionConnection connection, ResultKind kind) {
        this.connection = connection;
        this.kind = kind;
    }

    final void checkOpen() throws SQLException {
        connection.checkOpen();
        if (isClosed()) {
            throw SqlErrors.of(SqlErrors.OBJECT_CLOSED, "The statement is closed");
        }
    }

    final ExecutionOptions options(Cancellation cancellation) {
        return connection.options(maxRows, fetchSize, Duration.ofSeconds(timeoutSeconds), cancellation);
    }

    final String translateEscapes(String sql) {
        return escapeProcessing ? SqlText.translateEscapes(sql) : sql;
    }

    /** A count for the methods that return {@code int}. */
    static int narrow(long count) {
        return (int) Math.min(count, Integer.MAX_VALUE);
    }

    @Override
    public Connection getConnection() throws SQLException {
        checkOpen();
        return connection;
    }

    @Override
    public void setLargeMaxRows(long rows) throws SQLException {
        checkOpen();
        SqlErrors.requireNotNegative("row limit", rows);
        maxRows = rows;
    }

    @Override
    public long getLargeMaxRows() throws SQLException {
        checkOpen();
        return maxRows;
    }

    @Override
    public void setMaxRows(int rows) throws SQLException {
        setLargeMaxRows(rows);
    }

    @Override
    public int getMaxRows() throws SQLException {
        return narrow(getLargeMaxRows());
    }

    @Override
    public void setQueryTimeout(int seconds) throws SQLException {
        checkOpen();
        SqlErrors.requireNotNegative("query timeout", seconds);
        timeoutSeconds = seconds;
    }

    @Override
    public int getQueryTimeout() throws SQLException {
        checkOpen();
        return timeoutSeconds;
    }

    @Override
    public void setFetchSize(int rows) throws SQLException {
        checkOpen();
        SqlErrors.requireNotNegative("fetch size", rows);
        fetchSize = rows;
    }

    @Override
    public int getFetchSize() throws SQLException {
        checkOpen();
        return fetchSize;
    }

    @Override
    public void setFetchDirection(int direction) throws SQLException {
        checkOpen();
        fetchDirection = PositionedResultSet.checkDirection(direction);
    }

    @Override
    public int getFetchDirection() throws SQLException {
        checkOpen();
        return fetchDirection;
    }

    @Override
    public void setMaxFieldSize(int bytes) throws SQLException {
        checkOpen();
        SqlErrors.requireNotNegative("field size", bytes);
        maxFieldSize = bytes;
    }

    @Override
    public int getMaxFieldSize() throws SQLException {
        checkOpen();
        return maxFieldSize;
    }

    @Override
    public void setEscapeProcessing(boolean enable) throws SQLException {
        checkOpen();
        escapeProcessing = enable;
    }

    @Override
    public void setPoolable(boolean poolable) throws SQLException {
        checkOpen();
        this.poolable = poolable;
    }

    @Override
    public boolean isPoolable() throws SQLException {
        checkOpen();
        return poolable;
    }

    @Override
    public void closeOnCompletion() throws SQLException {
        checkOpen();
        closeOnCompletion = true;
    }

    @Override
    public boolean isCloseOnCompletion() throws SQLException {
        checkOpen();
        return closeOnCompletion;
    }

    @Override
    public int getResultSetType() throws SQLException {
        checkOpen();
        return kind.scrollable() ? ResultSet.TYPE_SCROLL_INSENSITIVE : ResultSet.TYPE_FORWARD_ONLY;
    }

    @Override
    public int getResultSetConcurrency() throws SQLException {
        checkOpen();
        return ResultSet.CONCUR_READ_ONLY;
    }

    @Override
    public int getResultSetHoldability() throws SQLException {
        checkOpen();
        return kind.holdability();
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return warnings.first();
    }

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
        warnings.clear();
    }

    @Override
    public void setCursorName(String name) throws SQLException {
        throw SqlErrors.unsupported("A named cursor");
    }

    @Override
    public int getUpdateCount() throws SQLException {
        return narrow(getLargeUpdateCount());
    }

    @Override
    public boolean getMoreResults() throws SQLException {
        return getMoreResults(CLOSE_CURRENT_RESULT);
    }

    @Override
    public int[] executeBatch() throws SQLException {
        return Arrays.stream(executeLargeBatch())
                .mapToInt(StatementSettings::narrow)
                .toArray();
    }

    @Override
    public int executeUpdate(String sql) throws SQLException {
        return narrow(executeLargeUpdate(sql));
    }

    abstract boolean execute(String sql, GeneratedKeys keys) throws SQLException;

    /** The count of an update that has just run. */
    abstract long requireCount() throws SQLException;

    @Override
    public boolean execute(String sql, int generatedKeys) throws SQLException {
        return execute(sql, GeneratedKeys.of(generatedKeys));
    }

    @Override
    public int executeUpdate(String sql, int generatedKeys) throws SQLException {
        return narrow(executeLargeUpdate(sql, generatedKeys));
    }

    @Override
    public long executeLargeUpdate(String sql, int generatedKeys) throws SQLException {
        execute(sql, generatedKeys);
        return requireCount();
    }

    @Override
    public boolean execute(String sql, int[] keyColumns) throws SQLException {
        return execute(sql, GeneratedKeys.of(keyColumns));
    }

    @Override
    public int executeUpdate(String sql, int[] keyColumns) throws SQLException {
        return narrow(executeLargeUpdate(sql, keyColumns));
    }

    @Override
    public long executeLargeUpdate(String sql, int[] keyColumns) throws SQLException {
        execute(sql, keyColumns);
        return requireCount();
    }

    @Override
    public boolean execute(String sql, String[] keyColumns) throws SQLException {
        return execute(sql, GeneratedKeys.of(keyColumns));
    }

    @Override
    public int executeUpdate(String sql, String[] keyColumns) throws SQLException {
        return narrow(executeLargeUpdate(sql, keyColumns));
    }

    @Override
    public long executeLargeUpdate(String sql, String[] keyColumns) throws SQLException {
        execute(sql, keyColumns);
        return requireCount();
    }
}
