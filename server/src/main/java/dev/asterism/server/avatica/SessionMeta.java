package dev.asterism.server.avatica;

import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.connection.SessionConnection;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.metadata.Product;
import dev.asterism.jdbc.metadata.TableListings;
import dev.asterism.jdbc.metadata.TypeListings;
import dev.asterism.jdbc.metadata.Vocabulary;
import dev.asterism.jdbc.url.ConnectionOptions;
import dev.asterism.server.session.Caller;
import dev.asterism.server.session.SessionRegistry;
import dev.asterism.server.session.SessionRegistry.Work;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.avatica.AvaticaUtils;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.proto.Common;
import org.apache.calcite.avatica.proto.Requests;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/** Avatica's view of the server's sessions, for one request. */
final class SessionMeta extends UnreachableMeta {
    private static final int LONGEST_ID = 200;

    private interface Action {
        void apply(AvaticaClient client) throws SQLException;
    }

    private final SessionRegistry sessions;
    private final Caller caller;
    private final byte[] request;

    SessionMeta(SessionRegistry sessions, Caller caller, byte[] request) {
        this.caller = caller;
        this.sessions = sessions;
        this.request = request;
    }

    /** Serves a request that does no harm if it comes twice. */
    private <T> T serve(String connectionId, Work<AvaticaClient, T> work) {
        return withClient(connectionId, client -> {
            client.resends().moveOn();
            return work.apply(client);
        });
    }

    /** Serves a request that may be a write. */
    private <T> T serveOnce(String connectionId, Work<AvaticaClient, Boolean> isWrite, Work<AvaticaClient, T> work) {
        return withClient(
                connectionId,
                client -> client.resends()
                        .run(request, caller.delivery(), () -> isWrite.apply(client), () -> work.apply(client)));
    }

    /** Wraps unchecked exceptions too: Avatica takes a NullPointerException in a fetch for the end of the result. */
    private <T> T withClient(String connectionId, Work<AvaticaClient, T> work) {
        try {
            return sessions.serve(caller, AvaticaClient.class, connectionId, work);
        } catch (SQLException | RuntimeException e) {
            throw new ClientFailure(e);
        }
    }

    private static ExecuteResult only(MetaResultSet result) {
        return new ExecuteResult(List.of(result));
    }

    private void perform(String connectionId, Action action) {
        serve(connectionId, client -> {
            action.apply(client);
            return client;
        });
    }

    @Override
    public void openConnection(ConnectionHandle handle, @Nullable Map<String, String> info) {
        try {
            if (handle.id == null || handle.id.length() > LONGEST_ID) {
                throw SqlErrors.of(
                        SqlErrors.PROTOCOL_VIOLATION,
                        "A connection needs an id of at most " + LONGEST_ID + " characters");
            }
            Map<String, String> properties = info == null ? Map.of() : info;
            ConnectionOptions options = new ConnectionOptions(Map.of(), properties);
            sessions.open(
                    caller,
                    caller.check().logIn(handle.id, properties),
                    handle.id,
                    options.settings(),
                    session -> new AvaticaClient(
                            handle.id, session, new SessionConnection(session, "", options.others())));
        } catch (SQLException e) {
            throw new ClientFailure(e);
        }
    }

    @Override
    public void closeConnection(ConnectionHandle handle) {
        try {
            sessions.close(caller, AvaticaClient.class, handle.id);
        } catch (SQLException e) {
            throw new ClientFailure(e);
        }
    }

    @Override
    public ConnectionProperties connectionSync(ConnectionHandle handle, ConnectionProperties wanted) {
        return serveOnce(handle.id, AvaticaClient::didSyncCommit, client -> client.sync(wanted));
    }

    @Override
    public void commit(ConnectionHandle handle) {
        serveOnce(handle.id, client -> true, client -> {
            client.commit();
            return client;
        });
    }

    @Override
    public void rollback(ConnectionHandle handle) {
        perform(handle.id, AvaticaClient::rollback);
    }

    @Override
    public StatementHandle createStatement(ConnectionHandle handle) {
        return serve(handle.id, AvaticaClient::createStatement);
    }

    @Override
    public StatementHandle prepare(ConnectionHandle handle, String sql, long maxRows) {
        return serve(handle.id, client -> client.prepare(sql, maxRows));
    }

    @Override
    public void closeStatement(StatementHandle handle) {
        perform(handle.connectionId, client -> client.closeStatement(handle.id));
    }

    @Override
    public ExecuteResult prepareAndExecute(
            StatementHandle handle, String sql, long maxRows, int firstRows, PrepareCallback callback) {
        return only(serveOnce(
                handle.connectionId,
                client -> client.isWrite(sql),
                client -> client.execute(handle.id, sql, maxRows, firstRows)));
    }

    @Override
    public ExecuteResult prepareAndExecute(StatementHandle handle, String sql, long maxRows, PrepareCallback callback) {
        return prepareAndExecute(handle, sql, maxRows, AvaticaUtils.toSaturatedInt(maxRows), callback);
    }

    @Override
    public ExecuteResult execute(StatementHandle handle, List<TypedValue> values, int firstRows) {
        return only(serveOnce(
                handle.connectionId,
                client -> client.isPreparedWrite(handle.id),
                client -> client.executePrepared(handle.id, AvaticaTypes.parameters(values), firstRows)));
    }

    @Override
    public ExecuteResult execute(StatementHandle handle, List<TypedValue> values, long firstRows) {
        return execute(handle, values, AvaticaUtils.toSaturatedInt(firstRows));
    }

    @Override
    public ExecuteBatchResult prepareAndExecuteBatch(StatementHandle handle, List<String> commands) {
        return new ExecuteBatchResult(
                serveOnce(handle.connectionId, client -> true, client -> client.executeBatch(handle.id, commands)));
    }

    @Override
    public ExecuteBatchResult executeBatch(StatementHandle handle, List<List<TypedValue>> values) {
        return new ExecuteBatchResult(serveOnce(handle.connectionId, any -> true, client -> {
            List<List<@Nullable Object>> rows = new ArrayList<>();
            for (List<TypedValue> row : values) {
                rows.add(AvaticaTypes.parameters(row));
            }
            return client.executePreparedBatch(handle.id, rows);
        }));
    }

    @Override
    public ExecuteBatchResult executeBatchProtobuf(StatementHandle handle, List<Requests.UpdateBatch> batches) {
        return executeBatch(
                handle,
                batches.stream()
                        .map(batch -> batch.getParameterValuesList().stream()
                                .map(SessionMeta::fromProto)
                                .toList())
                        .toList());
    }

    private static @Nullable TypedValue fromProto(Common.TypedValue value) {
        return value.getImplicitlyNull() ? null : TypedValue.fromProto(value);
    }

    @Override
    public Frame fetch(StatementHandle handle, long offset, int rowCount) {
        return serve(handle.connectionId, client -> client.fetch(handle.id, offset, rowCount));
    }

    /** Always fails: on false, the client would quietly end the result where it is. */
    @Override
    public boolean syncResults(StatementHandle handle, QueryState state, long offset) {
        throw new ClientFailure(
                SqlErrors.of(SqlErrors.INVALID_CURSOR_STATE, "The result is gone; run the query again"));
    }

    @Override
    public MetaResultSet getCatalogs(ConnectionHandle handle) {
        return serve(handle.id, client -> client.list(TableListings.catalogs()));
    }

    @Override
    public MetaResultSet getTableTypes(ConnectionHandle handle) {
        return serve(handle.id, client -> client.list(TableListings.tableTypes()));
    }

    @Override
    public MetaResultSet getTypeInfo(ConnectionHandle handle) {
        return serve(handle.id, client -> client.list(TypeListings.typeInfo()));
    }

    @Override
    public MetaResultSet getSchemas(ConnectionHandle handle, String catalog, Pat schema) {
        return serve(handle.id, client -> client.list(client.tables().schemas(catalog, schema.s)));
    }

    @Override
    public MetaResultSet getTables(ConnectionHandle handle, String catalog, Pat schema, Pat table, List<String> types) {
        return serve(handle.id, client -> client.list(client.tables().tables(catalog, schema.s, table.s, types)));
    }

    @Override
    public MetaResultSet getColumns(ConnectionHandle handle, String catalog, Pat schema, Pat table, Pat column) {
        return serve(handle.id, client -> client.list(client.tables().columns(catalog, schema.s, table.s, column.s)));
    }

    @Override
    public Map<DatabaseProperty, Object> getDatabaseProperties(ConnectionHandle handle) {
        Map<DatabaseProperty, Object> properties = new EnumMap<>(DatabaseProperty.class);
        properties.put(DatabaseProperty.GET_NUMERIC_FUNCTIONS, Vocabulary.NUMERIC_FUNCTIONS);
        properties.put(DatabaseProperty.GET_STRING_FUNCTIONS, Vocabulary.STRING_FUNCTIONS);
        properties.put(DatabaseProperty.GET_SYSTEM_FUNCTIONS, Vocabulary.SYSTEM_FUNCTIONS);
        properties.put(DatabaseProperty.GET_TIME_DATE_FUNCTIONS, Vocabulary.TIME_DATE_FUNCTIONS);
        properties.put(DatabaseProperty.GET_S_Q_L_KEYWORDS, Vocabulary.KEYWORDS);
        properties.put(DatabaseProperty.GET_DEFAULT_TRANSACTION_ISOLATION, Connection.TRANSACTION_REPEATABLE_READ);
        properties.put(DatabaseProperty.AVATICA_VERSION, DatabaseProperty.AVATICA_VERSION.defaultValue);
        properties.put(DatabaseProperty.GET_DATABASE_PRODUCT_NAME, Product.NAME);
        properties.put(DatabaseProperty.GET_DATABASE_PRODUCT_VERSION, Product.VERSION);
        properties.put(DatabaseProperty.GET_DATABASE_MAJOR_VERSION, Product.major());
        properties.put(DatabaseProperty.GET_DATABASE_MINOR_VERSION, Product.minor());
        return properties;
    }
}
