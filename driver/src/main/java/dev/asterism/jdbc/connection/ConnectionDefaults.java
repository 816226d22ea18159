package dev.asterism.jdbc.connection;

import dev.asterism.jdbc.backend.GeneratedKeys;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.metadata.Capabilities;
import dev.asterism.jdbc.result.ColumnsMetaData;
import dev.asterism.jdbc.result.SelfWrapper;
import dev.asterism.jdbc.result.ValueArray;
import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Statement;
import java.sql.Struct;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The part of a connection that has no state: overloads, fixed answers and refusals. */
public abstract class ConnectionDefaults extends SelfWrapper implements Connection {
    ConnectionDefaults() {}

    abstract void checkOpen() throws SQLException;

    abstract PreparedStatement prepareStatement(String sql, GeneratedKeys keys) throws SQLException;

    @Override
    public Statement createStatement() throws SQLException {
        return createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
    }

    @Override
    public Statement createStatement(int type, int concurrency) throws SQLException {
        return createStatement(type, concurrency, getHoldability());
    }

    @Override
    public PreparedStatement prepareStatement(String sql) throws SQLException {
        return prepareStatement(sql, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        return prepareStatement(sql, type, concurrency, getHoldability());
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
        return prepareStatement(sql, GeneratedKeys.of(generatedKeys));
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int[] keyColumns) throws SQLException {
        return prepareStatement(sql, GeneratedKeys.of(keyColumns));
    }

    @Override
    public PreparedStatement prepareStatement(String sql, String[] keyColumns) throws SQLException {
        return prepareStatement(sql, GeneratedKeys.of(keyColumns));
    }

    @Override
    public CallableStatement prepareCall(String sql) throws SQLException {
        throw SqlErrors.unsupported("A stored procedure");
    }

    @Override
    public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
        throw SqlErrors.unsupported("A stored procedure");
    }

    @Override
    public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability) throws SQLException {
        throw SqlErrors.unsupported("A stored procedure");
    }

    @Override
    public void setCatalog(String catalog) throws SQLException {
        checkOpen();
        if (catalog != null && !catalog.isEmpty() && !catalog.equalsIgnoreCase(ColumnsMetaData.CATALOG)) {
            throw SqlErrors.of(SqlErrors.UNKNOWN_CATALOG, "Catalog \"" + catalog + "\" does not exist");
        }
    }

    @Override
    public String getCatalog() throws SQLException {
        checkOpen();
        return ColumnsMetaData.CATALOG;
    }

    /** Snapshot isolation serves every level up to its own. */
    @Override
    public void setTransactionIsolation(int level) throws SQLException {
        checkOpen();
        if (level == TRANSACTION_SERIALIZABLE) {
            throw SqlErrors.unsupported("SERIALIZABLE isolation");
        }
        if (!Capabilities.servesIsolation(level)) {
            throw SqlErrors.invalidArgument(level + " is not an isolation level");
        }
    }

    @Override
    public int getTransactionIsolation() throws SQLException {
        checkOpen();
        return TRANSACTION_REPEATABLE_READ;
    }

    @Override
    public Map<String, Class<?>> getTypeMap() throws SQLException {
        checkOpen();
        return new HashMap<>();
    }

    @Override
    public void setTypeMap(Map<String, Class<?>> typeMap) throws SQLException {
        checkOpen();
        if (typeMap != null && !typeMap.isEmpty()) {
            throw SqlErrors.unsupported("A type map");
        }
    }

    @Override
    public @Nullable String getClientInfo(String name) throws SQLException {
        return getClientInfo().getProperty(String.valueOf(name));
    }

    @Override
    public Clob createClob() throws SQLException {
        throw SqlErrors.unsupported("createClob");
    }

    @Override
    public Blob createBlob() throws SQLException {
        throw SqlErrors.unsupported("createBlob");
    }

    @Override
    public NClob createNClob() throws SQLException {
        throw SqlErrors.unsupported("createNClob");
    }

    @Override
    public SQLXML createSQLXML() throws SQLException {
        throw SqlErrors.unsupported("createSQLXML");
    }

    @Override
    public Array createArrayOf(String typeName, Object[] elements) throws SQLException {
        checkOpen();
        return ValueArray.create(typeName, elements);
    }

    @Override
    public Struct createStruct(String typeName, Object[] attributes) throws SQLException {
        throw SqlErrors.unsupported("The type STRUCT");
    }
}
