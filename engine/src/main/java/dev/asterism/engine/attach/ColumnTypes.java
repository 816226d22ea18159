package dev.asterism.engine.attach;

import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.executor.plan.AttachedRead.Agreement;
import dev.asterism.storage.type.DataType;
import java.sql.Types;
import java.util.Locale;

/** Gives each column of another database a type here. What has no like type arrives as its text. */
record ColumnTypes(Dialect dialect, boolean takesAnyText) {
    /** What NUMERIC with no size means here. */
    private static final DataType ANY_NUMBER = DataType.decimal(DataType.MAX_PRECISION, 10);

    /** Drivers give a length of this order to text that has no limit. */
    private static final int UNLIMITED = 1_000_000_000;

    /** A column as its driver describes it; the code is one of {@link Types}. */
    record Described(String name, int code, String typeName, int precision, int scale) {}

    AttachedRead.Column map(Described column) {
        String name = column.name();
        String typeName = column.typeName().toLowerCase(Locale.ROOT);
        boolean known = dialect != Dialect.OTHER;
        Agreement ifKnown = known ? Agreement.ORDER : Agreement.NONE;
        Agreement equalIfKnown = known ? Agreement.EQUALITY : Agreement.NONE;
        Agreement ofText = takesAnyText ? Agreement.EQUALITY : Agreement.NONE;
        Agreement ofTime = column.scale() <= DataType.MAX_TIME_PRECISION ? ifKnown : Agreement.NONE;
        int length = known && column.precision() > 0 && column.precision() < UNLIMITED ? column.precision() : 0;
        if (typeName.equals("uuid")) {
            return new AttachedRead.Column(name, DataType.UUID, equalIfKnown);
        }
        if (typeName.contains("unsigned") && typeName.contains("int") && !known) {
            return new AttachedRead.Column(name, DataType.decimal(20, 0), Agreement.ORDER);
        }
        return switch (dialect == Dialect.POSTGRESQL ? postgresqlCode(typeName) : column.code()) {
            case Types.BOOLEAN -> new AttachedRead.Column(name, DataType.BOOLEAN, ifKnown);
            case Types.BIT ->
                new AttachedRead.Column(
                        name, column.precision() <= 1 ? DataType.BOOLEAN : DataType.VARCHAR, Agreement.NONE);
            // Elsewhere a TINYINT may have no sign.
            case Types.TINYINT ->
                new AttachedRead.Column(name, known ? DataType.TINYINT : DataType.SMALLINT, Agreement.ORDER);
            case Types.SMALLINT -> new AttachedRead.Column(name, DataType.SMALLINT, Agreement.ORDER);
            case Types.INTEGER -> new AttachedRead.Column(name, DataType.INTEGER, Agreement.ORDER);
            case Types.BIGINT -> new AttachedRead.Column(name, DataType.BIGINT, Agreement.ORDER);
            case Types.REAL -> new AttachedRead.Column(name, known ? DataType.REAL : DataType.DOUBLE, ifKnown);
            case Types.FLOAT, Types.DOUBLE -> new AttachedRead.Column(name, DataType.DOUBLE, ifKnown);
            case Types.NUMERIC, Types.DECIMAL -> decimal(column);
            case Types.CHAR, Types.NCHAR ->
                new AttachedRead.Column(
                        name,
                        column.precision() > 0 && column.precision() < UNLIMITED
                                ? DataType.character(column.precision())
                                : DataType.VARCHAR,
                        length > 0 ? ofText : Agreement.NONE);
            case Types.VARCHAR, Types.NVARCHAR -> new AttachedRead.Column(name, DataType.varchar(length), ofText);
            case Types.BINARY, Types.VARBINARY -> new AttachedRead.Column(name, DataType.VARBINARY, equalIfKnown);
            case Types.LONGVARBINARY, Types.BLOB -> new AttachedRead.Column(name, DataType.VARBINARY, Agreement.NONE);
            case Types.DATE -> new AttachedRead.Column(name, DataType.DATE, ifKnown);
            case Types.TIME -> new AttachedRead.Column(name, DataType.TIME, ofTime);
            case Types.TIMESTAMP -> new AttachedRead.Column(name, DataType.TIMESTAMP, ofTime);
            case Types.TIMESTAMP_WITH_TIMEZONE -> new AttachedRead.Column(name, DataType.TIMESTAMP_TZ, ofTime);
            default -> new AttachedRead.Column(name, DataType.VARCHAR, Agreement.NONE);
        };
    }

    /** A number that may be rounded on its way here compares differently there. */
    private static AttachedRead.Column decimal(Described column) {
        int precision = Math.min(DataType.MAX_PRECISION, Math.max(column.precision(), column.scale()));
        boolean exact = column.precision() > 0
                && column.scale() >= 0
                && column.scale() <= precision
                && !column.typeName().equalsIgnoreCase("decfloat");
        return exact
                ? new AttachedRead.Column(column.name(), DataType.decimal(precision, column.scale()), Agreement.ORDER)
                : new AttachedRead.Column(column.name(), ANY_NUMBER, Agreement.NONE);
    }

    /** PostgreSQL's driver calls an enum VARCHAR, money DOUBLE, and a zoned time TIME. */
    private static int postgresqlCode(String typeName) {
        return switch (typeName) {
            case "bool" -> Types.BOOLEAN;
            case "int2", "smallserial" -> Types.SMALLINT;
            case "int4", "serial" -> Types.INTEGER;
            case "int8", "bigserial" -> Types.BIGINT;
            case "float4" -> Types.REAL;
            case "float8" -> Types.DOUBLE;
            case "numeric" -> Types.NUMERIC;
            case "bpchar" -> Types.CHAR;
            case "varchar", "text" -> Types.VARCHAR;
            case "bytea" -> Types.VARBINARY;
            case "date" -> Types.DATE;
            case "time" -> Types.TIME;
            case "timestamp" -> Types.TIMESTAMP;
            case "timestamptz" -> Types.TIMESTAMP_WITH_TIMEZONE;
            default -> Types.OTHER;
        };
    }
}
