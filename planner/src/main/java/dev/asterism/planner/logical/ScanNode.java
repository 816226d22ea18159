package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.planner.schema.StoredTable;
import dev.asterism.storage.catalog.ColumnDefinition;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.plan.RelOptCluster;
import org.jspecify.annotations.Nullable;

/** Reads some columns of a stored table. */
public final class ScanNode extends SourceNode<ColumnDefinition> {
    public final StoredTable table;

    public ScanNode(RelOptCluster cluster, StoredTable table, List<Definition<ColumnDefinition>> columns) {
        super(cluster, columns);
        this.table = table;
    }

    /** The column that reads the table's column of this id; null if the scan leaves it out. */
    private @Nullable Column column(int catalogId) {
        for (Definition<ColumnDefinition> each : columns) {
            if (each.value().id() == catalogId) {
                return each.column();
            }
        }
        return null;
    }

    /** The columns that read a key of the table, up to the first that the scan leaves out. */
    public List<Column> leading(List<Integer> catalogIds) {
        return catalogIds.stream().map(this::column).takeWhile(Objects::nonNull).toList();
    }

    @Override
    public PlanNode reading(List<Definition<ColumnDefinition>> others) {
        return new ScanNode(getCluster(), table, others);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
