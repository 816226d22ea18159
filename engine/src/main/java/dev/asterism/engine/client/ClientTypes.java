package dev.asterism.engine.client;

import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.planner.OutputColumn;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Types and columns as a client sees them. */
public final class ClientTypes {
    private ClientTypes() {}

    public static ColumnType of(DataType type) {
        SqlType kind = type.kind() == TypeKind.NULL
                ? SqlType.VARCHAR
                : SqlType.valueOf(type.kind().name());
        return new ColumnType(kind, type.precision(), type.scale());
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
                Objects.requireNonNullElse(column.origin(), new OutputColumn.Origin("", "", "", false));
        return new ResultColumn(
                column.label(),
                of(column.type()),
                column.nullable(),
                origin.schema(),
                origin.table(),
                origin.column(),
                origin.identity());
    }
}
