package dev.asterism.jdbc.metadata;

import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.metadata.KeyListings.Tables;
import dev.asterism.jdbc.result.FrameResultSet;
import dev.asterism.jdbc.result.ResultOwner;
import dev.asterism.jdbc.url.DatabaseUrl;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The metadata that depends on the connection or on what the database holds. */
public final class SessionMetaData extends EmptyListings {
    private final Connection connection;
    private final Session session;
    private final String url;
    private final TableListings tables;
    private final KeyListings keys;

    public SessionMetaData(Connection connection, Session session, String url) {
        this.connection = connection;
        this.session = session;
        this.url = url;
        this.tables = new TableListings(session);
        this.keys = new KeyListings(session);
    }

    @Override
    ResultSet open(Listing listing) throws SQLException {
        if (connection.isClosed()) {
            throw SqlErrors.of(SqlErrors.CONNECTION_CLOSED, "The connection is closed");
        }
        ResultOwner owner = new ResultOwner() {
            @Override
            public @Nullable Statement statement() {
                return null;
            }

            @Override
            public boolean isClosed() throws SQLException {
                return connection.isClosed();
            }
        };
        return new FrameResultSet(owner, listing, true);
    }

    @Override
    public Connection getConnection() {
        return connection;
    }

    @Override
    public String getURL() {
        return url;
    }

    @Override
    public String getUserName() throws SQLException {
        return CatalogRow.single(session, "SELECT current_user");
    }

    @Override
    public boolean isReadOnly() throws SQLException {
        return connection.isReadOnly();
    }

    @Override
    public boolean usesLocalFiles() {
        return url.startsWith(DatabaseUrl.PREFIX + "file:");
    }

    @Override
    public ResultSet getCatalogs() throws SQLException {
        return open(TableListings.catalogs());
    }

    @Override
    public ResultSet getTableTypes() throws SQLException {
        return open(TableListings.tableTypes());
    }

    @Override
    public ResultSet getTypeInfo() throws SQLException {
        return open(TypeListings.typeInfo());
    }

    @Override
    public ResultSet getFunctions(String catalog, String schemaPattern, String functionNamePattern)
            throws SQLException {
        return open(FunctionListings.functions(session, catalog, schemaPattern, functionNamePattern));
    }

    @Override
    public ResultSet getClientInfoProperties() throws SQLException {
        return open(new Listing("NAME MAX_LEN:int DEFAULT_VALUE DESCRIPTION")
                .add(Product.APPLICATION_NAME, Integer.MAX_VALUE, "", "The setting application_name"));
    }

    @Override
    public ResultSet getSchemas() throws SQLException {
        return open(tables.schemas(null, null));
    }

    @Override
    public ResultSet getSchemas(String catalog, String schemaPattern) throws SQLException {
        return open(tables.schemas(catalog, schemaPattern));
    }

    @Override
    public ResultSet getTables(String catalog, String schemaPattern, String tableNamePattern, String[] types)
            throws SQLException {
        return open(
                tables.tables(catalog, schemaPattern, tableNamePattern, types == null ? null : Arrays.asList(types)));
    }

    @Override
    public ResultSet getColumns(String catalog, String schemaPattern, String tableNamePattern, String columnNamePattern)
            throws SQLException {
        return open(tables.columns(catalog, schemaPattern, tableNamePattern, columnNamePattern));
    }

    @Override
    public ResultSet getPrimaryKeys(String catalog, String schema, String table) throws SQLException {
        return open(keys.primaryKeys(new Tables(catalog, schema, table)));
    }

    @Override
    public ResultSet getIndexInfo(String catalog, String schema, String table, boolean unique, boolean approximate)
            throws SQLException {
        return open(keys.indexes(new Tables(catalog, schema, table), unique));
    }

    @Override
    public ResultSet getBestRowIdentifier(String catalog, String schema, String table, int scope, boolean nullable)
            throws SQLException {
        return open(keys.bestRowIdentifier(new Tables(catalog, schema, table)));
    }

    @Override
    public ResultSet getImportedKeys(String catalog, String schema, String table) throws SQLException {
        return open(keys.foreignKeys(Tables.ALL, new Tables(catalog, schema, table))
                .orderBy("PKTABLE_SCHEM", "PKTABLE_NAME", "KEY_SEQ", "FK_NAME"));
    }

    @Override
    public ResultSet getExportedKeys(String catalog, String schema, String table) throws SQLException {
        return byChild(new Tables(catalog, schema, table), Tables.ALL);
    }

    @Override
    public ResultSet getCrossReference(
            String parentCatalog,
            String parentSchema,
            String parentTable,
            String foreignCatalog,
            String foreignSchema,
            String foreignTable)
            throws SQLException {
        return byChild(
                new Tables(parentCatalog, parentSchema, parentTable),
                new Tables(foreignCatalog, foreignSchema, foreignTable));
    }

    private ResultSet byChild(Tables parents, Tables children) throws SQLException {
        return open(keys.foreignKeys(parents, children).orderBy("FKTABLE_SCHEM", "FKTABLE_NAME", "KEY_SEQ", "FK_NAME"));
    }

    @Override
    public ResultSet getTablePrivileges(String catalog, String schemaPattern, String tableNamePattern)
            throws SQLException {
        return open(new PrivilegeListings(session).ofTables(catalog, schemaPattern, tableNamePattern));
    }

    @Override
    public ResultSet getColumnPrivileges(String catalog, String schema, String table, String columnNamePattern)
            throws SQLException {
        return open(new PrivilegeListings(session).ofColumns(catalog, schema, table, columnNamePattern));
    }
}
