package dev.asterism.jdbc.connection;

import dev.asterism.jdbc.backend.Cancellation;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.metadata.CatalogRow;
import dev.asterism.jdbc.metadata.SessionMetaData;
import dev.asterism.jdbc.text.SqlText;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Savepoint;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A connection, embedded or remote. Its modes travel with each statement, so the session cannot disagree about them. */
public class SessionConnection extends ConnectionDefaults {
    private final GuardedSession session;
    private final String url;
    private final AtomicInteger savepoints = new AtomicInteger();
    private volatile boolean autoCommit = true;
    private volatile boolean readOnly;
    private volatile int networkTimeout;
    private volatile @Nullable SQLWarning warnings;

    /**
     * Takes over a session.
     *
     * @param url what the metadata reports
     * @param properties those that may be settings; see {@link ToolProperties}
     */
    public SessionConnection(Session session, String url, Map<String, String> properties) throws SQLException {
        this.session = new GuardedSession(session);
        this.url = url;
        this.warnings = ToolProperties.apply(this.session, properties);
    }

    public GuardedSession session() {
        return session;
    }

    /** The options of an execution under this connection's modes. */
    public ExecutionOptions options(long maxRows, int fetchSize, Duration timeout, Cancellation cancellation) {
        return new ExecutionOptions(autoCommit, readOnly, maxRows, fetchSize, timeout, cancellation);
    }

    /** The options of an execution without limits. */
    public ExecutionOptions options() {
        return options(0, 0, Duration.ZERO, new Cancellation());
    }

    @Override
    void checkOpen() throws SQLException {
        session.checkOpen();
    }

    @Override
    public Statement createStatement(int type, int concurrency) throws SQLException {
        return new SessionStatement(this, isScrollable(type, concurrency));
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        return new SessionPreparedStatement(this, isScrollable(type, concurrency), nativeSQL(sql), GeneratedKeys.NONE);
    }

    @Override
    PreparedStatement prepareStatement(String sql, GeneratedKeys keys) throws SQLException {
        checkOpen();
        return new SessionPreparedStatement(this, false, nativeSQL(sql), keys);
    }

    private boolean isScrollable(int type, int concurrency) throws SQLException {
        checkOpen();
        if (concurrency == ResultSet.CONCUR_UPDATABLE) {
            throw SqlErrors.unsupported("An updatable result set");
        }
        if (type == ResultSet.TYPE_SCROLL_SENSITIVE) {
            throw SqlErrors.unsupported("TYPE_SCROLL_SENSITIVE");
        }
        if (concurrency != ResultSet.CONCUR_READ_ONLY
                || (type != ResultSet.TYPE_FORWARD_ONLY && type != ResultSet.TYPE_SCROLL_INSENSITIVE)) {
            throw SqlErrors.invalidArgument(
                    type + " and " + concurrency + " are not a result set's type and concurrency");
        }
        return type == ResultSet.TYPE_SCROLL_INSENSITIVE;
    }

    @Override
    public String nativeSQL(String sql) throws SQLException {
        checkOpen();
        return SqlText.translateEscapes(SessionStatement.requireSql(sql));
    }

    @Override
    public DatabaseMetaData getMetaData() throws SQLException {
        checkOpen();
        return new SessionMetaData(this, session, url);
    }

    @Override
    public void setAutoCommit(boolean autoCommit) throws SQLException {
        checkOpen();
        if (autoCommit && !this.autoCommit) {
            commit();
        }
        this.autoCommit = autoCommit;
    }

    @Override
    public boolean getAutoCommit() throws SQLException {
        checkOpen();
        return autoCommit;
    }

    @Override
    public void commit() throws SQLException {
        requireManualCommit("commit");
        session.run("COMMIT");
    }

    @Override
    public void rollback() throws SQLException {
        requireManualCommit("roll back");
        session.run("ROLLBACK");
    }

    @Override
    public Savepoint setSavepoint() throws SQLException {
        return save(null);
    }

    @Override
    public Savepoint setSavepoint(String name) throws SQLException {
        if (name == null || name.isEmpty()) {
            throw SqlErrors.invalidArgument("The savepoint's name is empty");
        }
        return save(name);
    }

    private Savepoint save(@Nullable String name) throws SQLException {
        requireManualCommit("set a savepoint");
        SessionSavepoint savepoint = new SessionSavepoint(this, savepoints.incrementAndGet(), name);
        runInTransaction("SAVEPOINT " + savepoint.sqlName());
        return savepoint;
    }

    @Override
    public void rollback(Savepoint savepoint) throws SQLException {
        requireManualCommit("roll back");
        runInTransaction("ROLLBACK TO SAVEPOINT " + sqlName(savepoint));
    }

    @Override
    public void releaseSavepoint(Savepoint savepoint) throws SQLException {
        requireManualCommit("release a savepoint");
        runInTransaction("RELEASE SAVEPOINT " + sqlName(savepoint));
    }

    private void runInTransaction(String sql) throws SQLException {
        session.execute(sql, List.of(), options()).close();
    }

    private String sqlName(Savepoint savepoint) throws SQLException {
        if (savepoint instanceof SessionSavepoint ours && ours.connection().equals(this)) {
            return ours.sqlName();
        }
        throw SqlErrors.of(SqlErrors.INVALID_SAVEPOINT, "The savepoint does not belong to this connection");
    }

    private void requireManualCommit(String action) throws SQLException {
        if (getAutoCommit()) {
            throw SqlErrors.of(SqlErrors.NO_TRANSACTION, "Cannot " + action + " in auto-commit mode");
        }
    }

    @Override
    public void setReadOnly(boolean readOnly) throws SQLException {
        checkOpen();
        this.readOnly = readOnly;
    }

    @Override
    public boolean isReadOnly() throws SQLException {
        checkOpen();
        return readOnly;
    }

    @Override
    public void setSchema(String schema) throws SQLException {
        session.run("SET search_path = " + SqlText.quoteText(schema == null ? "public" : schema));
    }

    @Override
    public String getSchema() throws SQLException {
        return CatalogRow.single(session, "SELECT current_schema");
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return warnings;
    }

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
        warnings = null;
    }

    @Override
    public boolean isValid(int seconds) throws SQLException {
        SqlErrors.requireNotNegative("timeout", seconds);
        return session.isValid(Duration.ofSeconds(seconds));
    }

    @Override
    public void setNetworkTimeout(@Nullable Executor executor, int milliseconds) throws SQLException {
        checkOpen();
        SqlErrors.requireNotNegative("network timeout", milliseconds);
        session.setNetworkTimeout(Duration.ofMillis(milliseconds));
        networkTimeout = milliseconds;
    }

    @Override
    public int getNetworkTimeout() throws SQLException {
        checkOpen();
        return networkTimeout;
    }

    @Override
    public void abort(Executor executor) throws SQLException {
        if (executor == null) {
            throw SqlErrors.invalidArgument("The executor is null");
        }
        session.closeOn(executor);
    }

    @Override
    public void close() throws SQLException {
        session.close();
    }

    @Override
    public boolean isClosed() {
        return session.isClosed();
    }
}
