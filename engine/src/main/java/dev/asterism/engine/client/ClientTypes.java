package dev.asterism.engine.client;

import dev.asterism.engine.oid.BuiltInType;
import dev.asterism.engine.oid.Oids;
import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.planner.OutputColumn;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Types and columns as a client sees them. */
public final class ClientTypes {
    private ClientTypes() {}

    public static ColumnType of(DataType type) {
        SqlType kind = switch (type.kind()) {
            case BOOLEAN -> SqlType.BOOLEAN;
            case TINYINT -> SqlType.TINYINT;
            case SMALLINT -> SqlType.SMALLINT;
            case INTEGER -> SqlType.INTEGER;
            case BIGINT -> SqlType.BIGINT;
            case REAL -> SqlType.REAL;
            case DOUBLE -> SqlType.DOUBLE;
            case DECIMAL -> SqlType.DECIMAL;
            case NUMERIC -> SqlType.NUMERIC;
            case CHAR -> SqlType.CHAR;
            case VARCHAR, ROW, NULL -> SqlType.VARCHAR;
            case VARBINARY -> SqlType.VARBINARY;
            case DATE -> SqlType.DATE;
            case TIME -> SqlType.TIME;
            case TIMESTAMP -> SqlType.TIMESTAMP;
            case TIMESTAMP_TZ -> SqlType.TIMESTAMP_TZ;
            case UUID -> SqlType.UUID;
            case INTERVAL -> SqlType.INTERVAL;
            case JSON -> SqlType.JSON;
            case JSONB -> SqlType.JSONB;
            case ENUM -> SqlType.ENUM;
            case ARRAY -> SqlType.ARRAY;
        };
        return new ColumnType(
                kind, type.precision(), type.scale(), type instanceof ArrayType array ? of(array.element()) : null);
    }

    public static List<ResultColumn> of(List<OutputColumn> columns) {
        List<ResultColumn> shown = new ArrayList<>(columns.size());
        for (OutputColumn column : columns) {
            shown.add(of(column));
        }
        return Collections.unmodifiableList(shown);
    }

    private static ResultColumn of(OutputColumn column) {
        OutputColumn.Origin origin =
                Objects.requireNonNullElse(column.origin(), new OutputColumn.Origin("", "", "", false, 0, 0));
        return new ResultColumn(
                column.label(),
                of(column.type()),
                column.nullable(),
                origin.schema(),
                origin.table(),
                origin.column(),
                origin.identity(),
                new ResultColumn.Oids(
                        Oids.of(column.type()),
                        column.computed() ? BuiltInType.NO_MODIFIER : BuiltInType.modifier(column.type()),
                        origin.id() == 0 ? 0 : Oids.of(origin.id()),
                        origin.position()));
    }
}
