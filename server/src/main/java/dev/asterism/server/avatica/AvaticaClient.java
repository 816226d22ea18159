package dev.asterism.server.avatica;

import dev.asterism.engine.session.EngineSession;
import dev.asterism.jdbc.backend.Cancellation;
import dev.asterism.jdbc.backend.Description;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Prepared;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.connection.SessionConnection;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.metadata.Listing;
import dev.asterism.jdbc.metadata.TableListings;
import dev.asterism.server.session.Client;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.avatica.ConnectionPropertiesImpl;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** An Avatica client's connection and statements. Its requests run one at a time. */
final class AvaticaClient implements Client {
    private static final int MAX_STATEMENTS = 10_000;

    private static final class OpenStatement {
        private final @Nullable Prepared prepared;
        private final long maxRows;
        private @Nullable AvaticaCursor cursor;
        private boolean committedItself;

        OpenStatement(@Nullable Prepared prepared, long maxRows) {
            this.prepared = prepared;
            this.maxRows = maxRows;
        }

        Prepared prepared() throws SQLException {
            if (prepared == null) {
                throw SqlErrors.of(SqlErrors.WRONG_OBJECT_TYPE, "The statement was not prepared");
            }
            return prepared;
        }

        void closeCursor() throws SQLException {
            AvaticaCursor closing = cursor;
            cursor = null;
            if (closing != null) {
                closing.close();
            }
        }
    }

    private final String id;
    private final EngineSession session;
    private final SessionConnection connection;
    private final Map<Integer, OpenStatement> statements = new HashMap<>();
    private final ResendGuard resends = new ResendGuard();
    private int lastStatementId;
    /** Whether the last request to apply settings had a transaction to commit. */
    private boolean syncCommitted;

    private @Nullable String reportedSchema;

    AvaticaClient(String id, EngineSession session, SessionConnection connection) {
        this.id = id;
        this.session = session;
        this.connection = connection;
    }

    ResendGuard resends() {
        return resends;
    }

    synchronized boolean isWrite(String sql) throws SQLException {
        return !session.isRepeatable(connection.prepare(sql).preparation());
    }

    synchronized boolean isPreparedWrite(int statementId) throws SQLException {
        return !session.isRepeatable(statement(statementId).prepared().preparation());
    }

    synchronized boolean didSyncCommit() {
        return syncCommitted;
    }

    TableListings tables() {
        return new TableListings(connection.session());
    }

    synchronized Meta.StatementHandle createStatement() throws SQLException {
        return register(new OpenStatement(null, 0), null);
    }

    synchronized Meta.StatementHandle prepare(String sql, long maxRows) throws SQLException {
        Prepared prepared = connection.prepare(sql);
        Description description = prepared.describe();
        return register(
                new OpenStatement(prepared, maxRows),
                AvaticaTypes.signature(sql, description.columns(), description.parameters()));
    }

    private Meta.StatementHandle register(OpenStatement statement, Meta.@Nullable Signature signature)
            throws SQLException {
        if (statements.size() >= MAX_STATEMENTS) {
            throw SqlErrors.of(
                    SqlErrors.LIMIT_EXCEEDED, "The connection has " + MAX_STATEMENTS + " open statements; close some");
        }
        statements.put(++lastStatementId, statement);
        return new Meta.StatementHandle(id, lastStatementId, signature);
    }

    /** Never Avatica's own exception for this, on which the client quietly ends a result or drops a batch. */
    private OpenStatement statement(int statementId) throws SQLException {
        OpenStatement statement = statements.get(statementId);
        if (statement == null) {
            throw SqlErrors.of(SqlErrors.OBJECT_CLOSED, "The statement is closed");
        }
        return statement;
    }

    synchronized Meta.MetaResultSet execute(int statementId, String sql, long maxRows, int firstRows)
            throws SQLException {
        return run(statementId, connection.prepare(sql), List.of(), maxRows, firstRows);
    }

    synchronized Meta.MetaResultSet executePrepared(int statementId, List<@Nullable Object> parameters, int firstRows)
            throws SQLException {
        OpenStatement statement = statement(statementId);
        Meta.MetaResultSet result = run(statementId, statement.prepared(), parameters, statement.maxRows, firstRows);
        statement.committedItself |= result.updateCount > 0 && connection.getAutoCommit();
        return result;
    }

    private Meta.MetaResultSet run(
            int statementId, Prepared prepared, List<@Nullable Object> parameters, long maxRows, int firstRows)
            throws SQLException {
        OpenStatement statement = statement(statementId);
        statement.closeCursor();
        Result result = prepared.execute(parameters, options(maxRows));
        if (result.columns().isEmpty()) {
            result.close();
            return Meta.MetaResultSet.count(id, statementId, Math.max(0, result.updateCount()));
        }
        statement.cursor = new AvaticaCursor(result);
        Meta.Signature signature = AvaticaTypes.signature(prepared.preparation().sql(), result.columns(), List.of());
        return Meta.MetaResultSet.create(id, statementId, false, signature, statement.cursor.fetch(0, firstRows));
    }

    private ExecutionOptions options(long maxRows) {
        return connection.options(Math.max(0, maxRows), 0, Duration.ZERO, new Cancellation());
    }

    synchronized long[] executeBatch(int statementId, List<String> commands) throws SQLException {
        long[] counts = new long[commands.size()];
        for (int index = 0; index < counts.length; index++) {
            counts[index] = execute(statementId, commands.get(index), 0, 1).updateCount;
            if (counts[index] < 0) {
                statement(statementId).closeCursor();
                throw SqlErrors.of(SqlErrors.TOO_MANY_RESULTS, "A statement of the batch returned a result set");
            }
        }
        return counts;
    }

    synchronized long[] executePreparedBatch(int statementId, List<List<@Nullable Object>> rows) throws SQLException {
        OpenStatement statement = statement(statementId);
        statement.closeCursor();
        if (rows.isEmpty()) {
            return new long[0];
        }
        long[] counts = statement.prepared().executeBatch(rows, options(0)).countArray();
        statement.committedItself |= connection.getAutoCommit();
        return counts;
    }

    synchronized Meta.Frame fetch(int statementId, long offset, int rowCount) throws SQLException {
        AvaticaCursor cursor = statement(statementId).cursor;
        if (cursor == null) {
            throw SqlErrors.of(SqlErrors.INVALID_CURSOR_STATE, "The statement has no open result");
        }
        return cursor.fetch(offset, rowCount);
    }

    /** A listing goes whole, under a statement id that holds nothing here, because clients seldom close it. */
    synchronized Meta.MetaResultSet list(Listing listing) throws SQLException {
        Meta.Signature signature = AvaticaTypes.signature("", listing.columns(), List.of());
        return Meta.MetaResultSet.create(id, ++lastStatementId, true, signature, new AvaticaCursor(listing).all());
    }

    synchronized void closeStatement(int statementId) throws SQLException {
        OpenStatement statement = statements.remove(statementId);
        if (statement != null) {
            statement.closeCursor();
        }
    }

    /** Applies what the client set, and answers with every field: the client takes an unset read-only for true. */
    synchronized Meta.ConnectionProperties sync(Meta.ConnectionProperties wanted) throws SQLException {
        syncCommitted =
                Boolean.TRUE.equals(wanted.isAutoCommit()) && !connection.getAutoCommit() && session.inTransaction();
        if (wanted.getTransactionIsolation() != null) {
            connection.setTransactionIsolation(wanted.getTransactionIsolation());
        }
        connection.setCatalog(wanted.getCatalog());
        if (wanted.isAutoCommit() != null) {
            connection.setAutoCommit(wanted.isAutoCommit());
        }
        if (wanted.isReadOnly() != null) {
            connection.setReadOnly(wanted.isReadOnly());
        }
        // The client echoes the schema that it last heard, which must not undo a SET since then.
        if (wanted.getSchema() != null && !wanted.getSchema().equals(reportedSchema)) {
            connection.setSchema(wanted.getSchema());
        }
        reportedSchema = connection.getSchema();
        return new ConnectionPropertiesImpl(
                connection.getAutoCommit(),
                connection.isReadOnly(),
                connection.getTransactionIsolation(),
                connection.getCatalog(),
                reportedSchema);
    }

    /** Accepted in auto-commit mode too, since the client tells of a change of mode only with its next statement. */
    synchronized void commit() throws SQLException {
        statements.values().forEach(statement -> statement.committedItself = false);
        connection.session().run("COMMIT");
    }

    /** The client runs prepared statements without first telling of a change of mode. Their rollback must not seem to work. */
    synchronized void rollback() throws SQLException {
        boolean tooLate = connection.getAutoCommit()
                && statements.values().stream().anyMatch(statement -> statement.committedItself);
        statements.values().forEach(statement -> statement.committedItself = false);
        connection.session().run("ROLLBACK");
        if (tooLate) {
            throw SqlErrors.of(
                    SqlErrors.NO_TRANSACTION,
                    "A prepared statement's changes were auto-committed; with Avatica's driver, call getAutoCommit() after setAutoCommit(false)");
        }
    }

    @Override
    public boolean pings() {
        return false;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
