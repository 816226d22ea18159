package dev.asterism.planner.logical;

import dev.asterism.planner.schema.StoredTable;
import dev.asterism.storage.catalog.ColumnDefinition;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;

/** Reads some columns of a stored table. */
public final class ScanNode extends SourceNode<ColumnDefinition> {
    public final StoredTable table;

    public ScanNode(RelOptCluster cluster, StoredTable table, List<Definition<ColumnDefinition>> columns) {
        super(cluster, columns);
        this.table = table;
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
