package dev.asterism.jdbc.connection;

import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.result.SelfWrapper;
import dev.asterism.jdbc.value.TypeFacts;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.util.List;

/** Describes the parameters of a prepared statement. */
public final class ParametersMetaData extends SelfWrapper implements ParameterMetaData {
    private final List<ColumnType> types;

    ParametersMetaData(List<ColumnType> types) {
        this.types = types;
    }

    private ColumnType at(int parameter) throws SQLException {
        return types.get(SqlErrors.checkIndex("parameter", parameter, types.size()));
    }

    @Override
    public int getParameterCount() {
        return types.size();
    }

    @Override
    public int getParameterType(int parameter) throws SQLException {
        return at(parameter).kind().jdbcType();
    }

    @Override
    public String getParameterTypeName(int parameter) throws SQLException {
        return TypeFacts.name(at(parameter));
    }

    @Override
    public String getParameterClassName(int parameter) throws SQLException {
        return TypeFacts.javaClass(at(parameter).kind()).getName();
    }

    @Override
    public int getPrecision(int parameter) throws SQLException {
        return TypeFacts.precision(at(parameter));
    }

    @Override
    public int getScale(int parameter) throws SQLException {
        return TypeFacts.scale(at(parameter));
    }

    @Override
    public boolean isSigned(int parameter) throws SQLException {
        return TypeFacts.isNumber(at(parameter).kind());
    }

    @Override
    public int isNullable(int parameter) throws SQLException {
        at(parameter);
        return parameterNullableUnknown;
    }

    @Override
    public int getParameterMode(int parameter) throws SQLException {
        at(parameter);
        return parameterModeIn;
    }
}
