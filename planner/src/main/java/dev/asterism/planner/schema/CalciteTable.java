package dev.asterism.planner.schema;

import dev.asterism.planner.type.TypeMapping;
import dev.asterism.storage.catalog.ColumnDefinition;
import java.util.List;
import org.apache.calcite.plan.RelOptAbstractTable;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.jspecify.annotations.Nullable;

/** Shows Calcite a {@link StoredTable}, an {@link AttachedTable}, a {@link FileRelation} or a {@link SystemTable}, which {@link #unwrap} gives back. */
public final class CalciteTable extends RelOptAbstractTable {
    private final Object table;

    public CalciteTable(RelDataTypeFactory types, StoredTable table) {
        this(types, table.definition().name(), table.definition().columns(), table);
    }

    public CalciteTable(RelDataTypeFactory types, SystemTable table) {
        this(types, table.source(), table.columns(), table);
    }

    public CalciteTable(RelDataTypeFactory types, AttachedTable table) {
        this(types, table.name().toString(), table.definitions(), table);
    }

    public CalciteTable(RelDataTypeFactory types, FileRelation files) {
        this(types, files.source(), files.columns(), files);
    }

    private CalciteTable(RelDataTypeFactory types, String name, List<ColumnDefinition> columns, Object table) {
        super(null, name, rowType(types, columns));
        this.table = table;
    }

    public static RelDataType rowType(RelDataTypeFactory types, List<ColumnDefinition> columns) {
        RelDataTypeFactory.Builder row = types.builder();
        columns.forEach(
                column -> row.add(column.name(), TypeMapping.toRelType(types, column.type(), column.nullable())));
        return row.build();
    }

    @Override
    public <T> @Nullable T unwrap(Class<T> wanted) {
        return wanted.isInstance(table) ? wanted.cast(table) : super.unwrap(wanted);
    }
}
