package dev.asterism.jdbc.result;

import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.value.TypeFacts;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;

/** Describes the columns of a result. */
public final class ColumnsMetaData extends SelfWrapper implements ResultSetMetaData {
    /** The name of the one catalog. */
    public static final String CATALOG = "asterism";

    private final List<ResultColumn> columns;

    public ColumnsMetaData(List<ResultColumn> columns) {
        this.columns = columns;
    }

    private ResultColumn at(int column) throws SQLException {
        return columns.get(SqlErrors.checkIndex("column", column, columns.size()));
    }

    private SqlType kind(int column) throws SQLException {
        return at(column).type().kind();
    }

    @Override
    public int getColumnCount() {
        return columns.size();
    }

    @Override
    public String getColumnLabel(int column) throws SQLException {
        return at(column).label();
    }

    /** The label, as in PostgreSQL's driver: many tools read this where they mean the label. */
    @Override
    public String getColumnName(int column) throws SQLException {
        return at(column).label();
    }

    @Override
    public String getTableName(int column) throws SQLException {
        return at(column).table();
    }

    @Override
    public String getSchemaName(int column) throws SQLException {
        return at(column).schema();
    }

    @Override
    public String getCatalogName(int column) throws SQLException {
        return at(column).table().isEmpty() ? "" : CATALOG;
    }

    @Override
    public int getColumnType(int column) throws SQLException {
        return kind(column).jdbcType();
    }

    @Override
    public String getColumnTypeName(int column) throws SQLException {
        return TypeFacts.name(at(column).type());
    }

    @Override
    public String getColumnClassName(int column) throws SQLException {
        return TypeFacts.javaClass(kind(column)).getName();
    }

    @Override
    public int getPrecision(int column) throws SQLException {
        return TypeFacts.precision(at(column).type());
    }

    @Override
    public int getScale(int column) throws SQLException {
        return TypeFacts.scale(at(column).type());
    }

    @Override
    public int getColumnDisplaySize(int column) throws SQLException {
        return TypeFacts.displaySize(at(column).type());
    }

    @Override
    public int isNullable(int column) throws SQLException {
        return at(column).nullable() ? columnNullable : columnNoNulls;
    }

    @Override
    public boolean isSigned(int column) throws SQLException {
        return TypeFacts.isNumber(kind(column));
    }

    @Override
    public boolean isCaseSensitive(int column) throws SQLException {
        return TypeFacts.isText(kind(column));
    }

    @Override
    public boolean isReadOnly(int column) throws SQLException {
        return at(column).table().isEmpty();
    }

    @Override
    public boolean isWritable(int column) throws SQLException {
        return !isReadOnly(column);
    }

    @Override
    public boolean isDefinitelyWritable(int column) throws SQLException {
        at(column);
        return false;
    }

    @Override
    public boolean isAutoIncrement(int column) throws SQLException {
        return at(column).identity();
    }

    @Override
    public boolean isCurrency(int column) throws SQLException {
        at(column);
        return false;
    }

    @Override
    public boolean isSearchable(int column) throws SQLException {
        at(column);
        return true;
    }
}
