package dev.asterism.jdbc.wire;

import dev.asterism.jdbc.backend.Description;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.error.SqlErrors;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The messages that describe columns and types. */
public final class ShapeCodec {
    private ShapeCodec() {}

    public static Wire.Shape encode(Description description) {
        Wire.Shape.Builder shape = Wire.Shape.newBuilder();
        for (ResultColumn column : description.columns()) {
            shape.addColumns(Wire.Column.newBuilder()
                    .setLabel(column.label())
                    .setType(TypeCodec.encode(column.type()))
                    .setNullable(column.nullable())
                    .setSchema(column.schema())
                    .setTable(column.table())
                    .setName(column.name())
                    .setIdentity(column.identity()));
        }
        description.parameters().forEach(type -> shape.addParameters(TypeCodec.encode(type)));
        return shape.build();
    }

    public static Description decode(Wire.Shape shape) {
        List<ResultColumn> columns = new ArrayList<>(shape.getColumnsCount());
        for (Wire.Column column : shape.getColumnsList()) {
            columns.add(new ResultColumn(
                    column.getLabel(),
                    TypeCodec.decode(column.getType()),
                    column.getNullable(),
                    column.getSchema(),
                    column.getTable(),
                    column.getName(),
                    column.getIdentity()));
        }
        return new Description(
                columns,
                shape.getParametersList().stream().map(TypeCodec::decode).toList());
    }
}
