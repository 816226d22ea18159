package dev.asterism.calcite;

import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * A column as the driver's metadata describes it, and as Calcite sees it.
 *
 * @param jdbcType a constant of {@link Types}
 * @param digits the places after the point, of a decimal or of seconds
 */
record Column(String name, int jdbcType, String typeName, int size, int digits, boolean nullable) {
    private static final int MILLISECOND_DIGITS = 3;
    /** Calcite has no decimal without a scale. It is told this one, and values keep their own. */
    static final int NUMERIC_PLACES = 10;

    /** From a row of {@code getColumns}. */
    static Column of(ResultSet row) throws SQLException {
        return new Column(
                row.getString("COLUMN_NAME"),
                row.getInt("DATA_TYPE"),
                row.getString("TYPE_NAME"),
                row.getInt("COLUMN_SIZE"),
                row.getInt("DECIMAL_DIGITS"),
                row.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls);
    }

    RelDataType typeIn(RelDataTypeFactory types) {
        SqlTypeName kind = kind();
        RelDataType type = switch (kind) {
            case TINYINT, SMALLINT, INTEGER -> summable(types.createSqlType(kind), types);
            case DECIMAL ->
                jdbcType == Types.NUMERIC
                        ? types.createSqlType(kind, types.getTypeSystem().getMaxPrecision(kind), NUMERIC_PLACES)
                        : types.createSqlType(
                                kind,
                                size,
                                Math.min(digits, types.getTypeSystem().getMaxScale(kind)));
            case TIME, TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                types.createSqlType(kind, Math.min(digits, MILLISECOND_DIGITS));
            case VARCHAR, VARBINARY ->
                size > 0 && size <= types.getTypeSystem().getMaxPrecision(kind) && jdbcType != Types.OTHER
                        ? types.createSqlType(kind, size)
                        : types.createSqlType(kind);
            default -> types.createSqlType(kind);
        };
        return types.createTypeWithNullability(type, nullable);
    }

    /** A padded text loses its padding, and a type that Calcite has no match for becomes text. */
    Sql readFrom(String alias) {
        Sql column = Sql.of("%s.%s", Sql.of(alias), Sql.name(name));
        if (kind() != SqlTypeName.VARCHAR || typeName.equalsIgnoreCase("varchar")) {
            return column;
        }
        Sql text = Sql.of("CAST(%s AS VARCHAR)", column);
        return jdbcType == Types.CHAR ? text.indexedBy(column) : text;
    }

    /** Whether values that a unique key tells apart also differ in Calcite, to which NULLs are alike and microseconds lost. */
    boolean staysUnique() {
        return !nullable && !(Family.of(kind()).hasMicroseconds() && digits > MILLISECOND_DIGITS);
    }

    /** By default Calcite sums integers in their own width, and wraps around silently. It is then shown BIGINTs. */
    private static RelDataType summable(RelDataType integer, RelDataTypeFactory types) {
        boolean widens =
                types.getTypeSystem().deriveSumType(types, integer).getSqlTypeName() != integer.getSqlTypeName();
        return widens ? integer : types.createSqlType(SqlTypeName.BIGINT);
    }

    private SqlTypeName kind() {
        return switch (jdbcType) {
            case Types.BOOLEAN -> SqlTypeName.BOOLEAN;
            case Types.TINYINT -> SqlTypeName.TINYINT;
            case Types.SMALLINT -> SqlTypeName.SMALLINT;
            case Types.INTEGER -> SqlTypeName.INTEGER;
            case Types.BIGINT -> SqlTypeName.BIGINT;
            case Types.DECIMAL, Types.NUMERIC -> SqlTypeName.DECIMAL;
            case Types.REAL -> SqlTypeName.REAL;
            case Types.DOUBLE -> SqlTypeName.DOUBLE;
            case Types.VARBINARY -> SqlTypeName.VARBINARY;
            case Types.DATE -> SqlTypeName.DATE;
            case Types.TIME -> SqlTypeName.TIME;
            case Types.TIMESTAMP -> SqlTypeName.TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE -> SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE;
            default -> typeName.equalsIgnoreCase("uuid") ? SqlTypeName.UUID : SqlTypeName.VARCHAR;
        };
    }
}
