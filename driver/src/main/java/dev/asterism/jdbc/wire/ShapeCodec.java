package dev.asterism.jdbc.wire;

import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.Description;
import dev.asterism.jdbc.backend.ResultColumn;
import java.util.ArrayList;
import java.util.List;

/** The messages that describe columns and types. */
public final class ShapeCodec {
    private ShapeCodec() {}

    public static Wire.Shape encode(List<ResultColumn> columns, List<ColumnType> parameters) {
        Wire.Shape.Builder shape = Wire.Shape.newBuilder();
        for (ResultColumn column : columns) {
            shape.addColumns(Wire.Column.newBuilder()
                    .setLabel(column.label())
                    .setType(TypeCodec.encode(column.type()))
                    .setNullable(column.nullable())
                    .setSchema(column.schema())
                    .setTable(column.table())
                    .setName(column.name())
                    .setIdentity(column.identity()));
        }
        parameters.forEach(type -> shape.addParameters(TypeCodec.encode(type)));
        return shape.build();
    }

    public static Description decode(Wire.Reply reply) {
        Wire.Shape shape = reply.getShape();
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
                StatementCodec.kind(reply),
                columns,
                shape.getParametersList().stream().map(TypeCodec::decode).toList());
    }
}
