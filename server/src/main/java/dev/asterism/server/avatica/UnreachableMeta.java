package dev.asterism.server.avatica;

import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.error.SqlErrors;
import java.util.List;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.remote.ProtobufMeta;
import org.apache.calcite.avatica.remote.TypedValue;

/** The methods of {@code Meta} that no message of Avatica's protocol can call. */
abstract class UnreachableMeta implements ProtobufMeta {
    private static ClientFailure noMessage(String method) {
        return new ClientFailure(SqlErrors.unsupported(method + " through Avatica"));
    }

    @Override
    public MetaResultSet getProcedures(
            ConnectionHandle handle, String catalog, Pat schemaPattern, Pat procedureNamePattern) {
        throw noMessage("getProcedures");
    }

    @Override
    public MetaResultSet getProcedureColumns(
            ConnectionHandle handle,
            String catalog,
            Pat schemaPattern,
            Pat procedureNamePattern,
            Pat columnNamePattern) {
        throw noMessage("getProcedureColumns");
    }

    @Override
    public MetaResultSet getColumnPrivileges(
            ConnectionHandle handle, String catalog, String schema, String table, Pat columnNamePattern) {
        throw noMessage("getColumnPrivileges");
    }

    @Override
    public MetaResultSet getTablePrivileges(
            ConnectionHandle handle, String catalog, Pat schemaPattern, Pat tableNamePattern) {
        throw noMessage("getTablePrivileges");
    }

    @Override
    public MetaResultSet getBestRowIdentifier(
            ConnectionHandle handle, String catalog, String schema, String table, int scope, boolean nullable) {
        throw noMessage("getBestRowIdentifier");
    }

    @Override
    public MetaResultSet getVersionColumns(ConnectionHandle handle, String catalog, String schema, String table) {
        throw noMessage("getVersionColumns");
    }

    @Override
    public MetaResultSet getPrimaryKeys(ConnectionHandle handle, String catalog, String schema, String table) {
        throw noMessage("getPrimaryKeys");
    }

    @Override
    public MetaResultSet getImportedKeys(ConnectionHandle handle, String catalog, String schema, String table) {
        throw noMessage("getImportedKeys");
    }

    @Override
    public MetaResultSet getExportedKeys(ConnectionHandle handle, String catalog, String schema, String table) {
        throw noMessage("getExportedKeys");
    }

    @Override
    public MetaResultSet getCrossReference(
            ConnectionHandle handle,
            String parentCatalog,
            String parentSchema,
            String parentTable,
            String foreignCatalog,
            String foreignSchema,
            String foreignTable) {
        throw noMessage("getCrossReference");
    }

    @Override
    public MetaResultSet getIndexInfo(
            ConnectionHandle handle, String catalog, String schema, String table, boolean unique, boolean approximate) {
        throw noMessage("getIndexInfo");
    }

    @Override
    public MetaResultSet getUDTs(
            ConnectionHandle handle, String catalog, Pat schemaPattern, Pat typeNamePattern, int[] types) {
        throw noMessage("getUDTs");
    }

    @Override
    public MetaResultSet getSuperTypes(
            ConnectionHandle handle, String catalog, Pat schemaPattern, Pat typeNamePattern) {
        throw noMessage("getSuperTypes");
    }

    @Override
    public MetaResultSet getSuperTables(
            ConnectionHandle handle, String catalog, Pat schemaPattern, Pat tableNamePattern) {
        throw noMessage("getSuperTables");
    }

    @Override
    public MetaResultSet getAttributes(
            ConnectionHandle handle, String catalog, Pat schemaPattern, Pat typeNamePattern, Pat attributeNamePattern) {
        throw noMessage("getAttributes");
    }

    @Override
    public MetaResultSet getClientInfoProperties(ConnectionHandle handle) {
        throw noMessage("getClientInfoProperties");
    }

    @Override
    public MetaResultSet getFunctions(
            ConnectionHandle handle, String catalog, Pat schemaPattern, Pat functionNamePattern) {
        throw noMessage("getFunctions");
    }

    @Override
    public MetaResultSet getFunctionColumns(
            ConnectionHandle handle,
            String catalog,
            Pat schemaPattern,
            Pat functionNamePattern,
            Pat columnNamePattern) {
        throw noMessage("getFunctionColumns");
    }

    @Override
    public MetaResultSet getPseudoColumns(
            ConnectionHandle handle, String catalog, Pat schemaPattern, Pat tableNamePattern, Pat columnNamePattern) {
        throw noMessage("getPseudoColumns");
    }

    @Override
    public Iterable<Object> createIterable(
            StatementHandle handle,
            QueryState state,
            Signature signature,
            List<TypedValue> parameters,
            Frame firstFrame) {
        throw noMessage("createIterable");
    }
}
