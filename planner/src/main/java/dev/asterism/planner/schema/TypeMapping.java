package dev.asterism.planner.schema;

import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.UUID;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;

/** Translates types to Calcite's. One of Calcite's many interval types stands for ours. */
final class TypeMapping {
    private TypeMapping() {}

    static RelDataType toRelType(RelDataTypeFactory factory, DataType type, boolean nullable) {
        RelDataType mapped = switch (type.kind()) {
            case BOOLEAN -> factory.createSqlType(SqlTypeName.BOOLEAN);
            case TINYINT -> factory.createSqlType(SqlTypeName.TINYINT);
            case SMALLINT -> factory.createSqlType(SqlTypeName.SMALLINT);
            case INTEGER -> factory.createSqlType(SqlTypeName.INTEGER);
            case BIGINT -> factory.createSqlType(SqlTypeName.BIGINT);
            case REAL -> factory.createSqlType(SqlTypeName.REAL);
            case DOUBLE -> factory.createSqlType(SqlTypeName.DOUBLE);
            case DECIMAL -> factory.createSqlType(SqlTypeName.DECIMAL, type.precision(), type.scale());
            case NUMERIC -> factory.createSqlType(SqlTypeName.DECIMAL);
            case CHAR -> factory.createSqlType(SqlTypeName.CHAR, type.precision());
            case VARCHAR -> varying(factory, SqlTypeName.VARCHAR, type.precision());
            case ARRAY -> factory.createArrayType(toRelType(factory, ArrayType.elementOf(type), true), -1);
            case JSON, JSONB, ENUM, ROW -> factory.createSqlType(SqlTypeName.ANY);
            case VARBINARY -> varying(factory, SqlTypeName.VARBINARY, type.precision());
            case DATE -> factory.createSqlType(SqlTypeName.DATE);
            case TIME -> factory.createSqlType(SqlTypeName.TIME, type.precision());
            case TIMESTAMP -> factory.createSqlType(SqlTypeName.TIMESTAMP, type.precision());
            case TIMESTAMP_TZ -> factory.createSqlType(SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE, type.precision());
            case UUID -> factory.createSqlType(SqlTypeName.UUID);
            case INTERVAL ->
                factory.createSqlIntervalType(
                        new SqlIntervalQualifier(TimeUnit.DAY, TimeUnit.SECOND, SqlParserPos.ZERO));
            case NULL -> factory.createSqlType(SqlTypeName.NULL);
        };
        return factory.createTypeWithNullability(mapped, nullable || type.kind() == TypeKind.NULL);
    }

    private static RelDataType varying(RelDataTypeFactory factory, SqlTypeName name, int length) {
        return length == 0 ? factory.createSqlType(name) : factory.createSqlType(name, length);
    }
}
