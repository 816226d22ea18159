package dev.asterism.jdbc.connection;

import dev.asterism.jdbc.backend.Cancellation;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.GeneratedKeys;
import dev.asterism.jdbc.backend.Preparation;
import dev.asterism.jdbc.backend.Prepared;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.metadata.CatalogRow;
import dev.asterism.jdbc.metadata.SessionMetaData;
import dev.asterism.jdbc.text.SqlText;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Savepoint;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A connection, embedded or remote. Its modes travel with each statement, so the session cannot disagree about them. */
public class SessionConnection extends ConnectionDefaults {
    private final GuardedSession session;
    private final String url;
    private final AtomicInteger savepoints = new AtomicInteger();
    private final Warnings warnings = new Warnings();
    private final ClientInfo clientInfo;
    /** The statements whose results end with the transaction. */
    private final Set<SessionStatement> unheld = ConcurrentHashMap.newKeySet();

    private volatile boolean autoCommit = true;
    private volatile boolean readOnly;
    private volatile int networkTimeout;
    private volatile int holdability = ResultSet.HOLD_CURSORS_OVER_COMMIT;

    /** Takes over a session for a server, which passes its failures on as they are. */
    public SessionConnection(Session session, String url, Map<String, String> properties) throws SQLException {
        this(session, url, properties, UnaryOperator.identity());
    }

    /**
     * Takes over a session.
     *
     * @param url what the metadata reports
     * @param properties those that may be settings; see {@link ToolProperties}
     * @param reported makes the exception to throw for a failure of the session
     */
    protected SessionConnection(
            Session session, String url, Map<String, String> properties, UnaryOperator<SQLException> reported)
            throws SQLException {
        this.session = new GuardedSession(session, reported);
        this.url = url;
        this.clientInfo = new ClientInfo(this.session, warnings);
        ToolProperties.apply(this.session, properties, warnings);
    }

    public GuardedSession session() {
        return session;
    }

    /** A handle on one statement that may hold JDBC's escapes. */
    public Prepared prepare(String sql) throws SQLException {
        return session.prepare(Preparation.of(nativeSQL(sql)));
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
    public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
        checkOpen();
        return new SessionStatement(this, ResultKind.nearest(type, concurrency, holdability, warnings));
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        checkOpen();
        return new SessionPreparedStatement(
                this, ResultKind.nearest(type, concurrency, holdability, warnings), nativeSQL(sql), GeneratedKeys.NONE);
    }

    @Override
    PreparedStatement prepareStatement(String sql, GeneratedKeys keys) throws SQLException {
        checkOpen();
        return new SessionPreparedStatement(this, new ResultKind(false, holdability), nativeSQL(sql), keys);
    }

    @Override
    public void setHoldability(int holdability) throws SQLException {
        checkOpen();
        this.holdability = ResultKind.checkHoldability(holdability);
    }

    @Override
    public int getHoldability() throws SQLException {
        checkOpen();
        return holdability;
    }

    /** Has a statement's results closed by the next commit or rollback, or no longer. */
    void closeAtCommit(SessionStatement statement, boolean wanted) {
        if (wanted && !autoCommit) {
            unheld.add(statement);
        } else {
            unheld.remove(statement);
        }
    }

    private void endTransaction(String sql) throws SQLException {
        for (SessionStatement statement : unheld) {
            statement.closeResults();
        }
        session.run(sql);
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
        endTransaction("COMMIT");
    }

    @Override
    public void rollback() throws SQLException {
        requireManualCommit("roll back");
        endTransaction("ROLLBACK");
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
        if (readOnly != this.readOnly && session.inTransaction()) {
            throw SqlErrors.of(
                    SqlErrors.IN_TRANSACTION, "Cannot change the read-only mode in the middle of a transaction");
        }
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
        return warnings.first();
    }

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
        warnings.clear();
    }

    @Override
    public void setClientInfo(String name, @Nullable String value) throws SQLClientInfoException {
        clientInfo.set(name, value);
    }

    @Override
    public void setClientInfo(Properties properties) throws SQLClientInfoException {
        clientInfo.replace(properties);
    }

    @Override
    public Properties getClientInfo() throws SQLException {
        return clientInfo.get();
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
