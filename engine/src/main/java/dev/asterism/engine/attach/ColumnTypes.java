package dev.asterism.engine.attach;

import dev.asterism.executor.plan.AttachedRead.Agreement;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToIntFunction;

/**
 * Gives a type here to each column that a JDBC driver describes. What has no like type arrives as its text.
 *
 * @param known whether the database is known to compare values as Asterism does
 * @param codes gives the one of {@link Types} that a column really has
 */
record ColumnTypes(boolean known, ToIntFunction<ColumnTypes.Described> codes) {
    /** Drivers give a length of this order to text that has no limit. */
    private static final int UNLIMITED = 1_000_000_000;

    private static final Map<String, DataType> READ_FROM_TEXT =
            Map.of("json", DataType.JSON, "jsonb", DataType.JSONB, "interval", DataType.INTERVAL);

    /** A column as its driver describes it; the code is one of {@link Types}. */
    record Described(String name, int code, String typeName, int precision, int scale) {
        Described {
            typeName = typeName.toLowerCase(Locale.ROOT);
        }
    }

    /** The columns of a query's result. */
    List<RemoteColumn> ofQuery(Questions questions, String sql) throws SQLException {
        return questions.result(sql, List.of(), rows -> {
            ResultSetMetaData shape = rows.getMetaData();
            List<RemoteColumn> columns = new ArrayList<>();
            for (int i = 1; i <= shape.getColumnCount(); i++) {
                columns.add(map(new Described(
                        shape.getColumnLabel(i),
                        shape.getColumnType(i),
                        String.valueOf(shape.getColumnTypeName(i)),
                        shape.getPrecision(i),
                        shape.getScale(i))));
            }
            return columns;
        });
    }

    RemoteColumn map(Described column) {
        String name = column.name();
        String typeName = column.typeName();
        Agreement ifKnown = known ? Agreement.ORDER : Agreement.NONE;
        Agreement equalIfKnown = known ? Agreement.EQUALITY : Agreement.NONE;
        Agreement ofTime = column.scale() <= DataType.MAX_TIME_PRECISION ? ifKnown : Agreement.NONE;
        int length = known && column.precision() > 0 && column.precision() < UNLIMITED ? column.precision() : 0;
        if (known && column.code() == Types.ARRAY && typeName.startsWith("_") && !typeName.equals("_box")) {
            // This is how PostgreSQL names an array. Only the text of boxes has another separator than the comma.
            DataType element = map(new Described(name, Types.OTHER, typeName.substring(1), 0, 0))
                    .here()
                    .type();
            return new RemoteColumn(name, new ArrayType(element), Agreement.NONE);
        }
        if (typeName.equals("uuid")) {
            return new RemoteColumn(name, DataType.UUID, equalIfKnown);
        }
        DataType spelled = known ? READ_FROM_TEXT.get(typeName) : null;
        if (spelled != null) {
            return new RemoteColumn(name, spelled, Agreement.NONE);
        }
        if (typeName.contains("unsigned") && typeName.contains("int") && !known) {
            return new RemoteColumn(name, DataType.decimal(20, 0), Agreement.ORDER);
        }
        // Drivers call it a date.
        if (typeName.equals("year") && !known) {
            return new RemoteColumn(name, DataType.SMALLINT, Agreement.NONE);
        }
        return switch (codes.applyAsInt(column)) {
            case Types.BOOLEAN -> new RemoteColumn(name, DataType.BOOLEAN, ifKnown);
            case Types.BIT ->
                new RemoteColumn(name, column.precision() <= 1 ? DataType.BOOLEAN : DataType.VARCHAR, Agreement.NONE);
            // Elsewhere a TINYINT may have no sign.
            case Types.TINYINT -> new RemoteColumn(name, known ? DataType.TINYINT : DataType.SMALLINT, Agreement.ORDER);
            case Types.SMALLINT -> new RemoteColumn(name, DataType.SMALLINT, Agreement.ORDER);
            case Types.INTEGER -> new RemoteColumn(name, DataType.INTEGER, Agreement.ORDER);
            case Types.BIGINT -> new RemoteColumn(name, DataType.BIGINT, Agreement.ORDER);
            case Types.REAL -> new RemoteColumn(name, known ? DataType.REAL : DataType.DOUBLE, ifKnown);
            case Types.FLOAT, Types.DOUBLE -> new RemoteColumn(name, DataType.DOUBLE, ifKnown);
            case Types.NUMERIC, Types.DECIMAL ->
                typeName.equals("decfloat")
                        ? new RemoteColumn(name, DataType.NUMERIC, Agreement.NONE)
                        : new RemoteColumn(
                                name,
                                decimal(column.precision(), column.scale()),
                                column.precision() > 0 ? Agreement.ORDER : ifKnown);
            case Types.CHAR, Types.NCHAR ->
                new RemoteColumn(
                        name,
                        column.precision() > 0 && column.precision() < UNLIMITED
                                ? DataType.character(column.precision())
                                : DataType.VARCHAR,
                        length > 0 ? Agreement.EQUALITY : Agreement.NONE);
            case Types.VARCHAR, Types.NVARCHAR -> new RemoteColumn(name, DataType.varchar(length), Agreement.EQUALITY);
            case Types.BINARY, Types.VARBINARY -> new RemoteColumn(name, DataType.VARBINARY, equalIfKnown);
            case Types.LONGVARBINARY, Types.BLOB -> new RemoteColumn(name, DataType.VARBINARY, Agreement.NONE);
            case Types.DATE -> new RemoteColumn(name, DataType.DATE, ifKnown);
            case Types.TIME -> new RemoteColumn(name, DataType.TIME, ofTime);
            case Types.TIMESTAMP -> new RemoteColumn(name, DataType.TIMESTAMP, ofTime);
            case Types.TIMESTAMP_WITH_TIMEZONE -> new RemoteColumn(name, DataType.TIMESTAMP_TZ, ofTime);
            default -> new RemoteColumn(name, DataType.VARCHAR, Agreement.NONE);
        };
    }

    /** The type for a decimal of a stated size; a precision of 0 stands for none. */
    static DataType decimal(int precision, int scale) {
        return isSized(precision, scale) ? DataType.decimal(Math.max(precision, scale), scale) : DataType.NUMERIC;
    }

    private static boolean isSized(int precision, int scale) {
        return precision > 0 && scale >= 0 && Math.max(precision, scale) <= DataType.MAX_PRECISION;
    }
}
