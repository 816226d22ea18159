package dev.asterism.planner.logical;

import dev.asterism.planner.schema.SystemTable;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;

/** Reads a system table, whose rows the caller supplies when a run opens. Each column is known by its place. */
public final class SystemScanNode extends SourceNode<Integer> {
    public final SystemTable table;

    public SystemScanNode(RelOptCluster cluster, SystemTable table, List<Definition<Integer>> columns) {
        super(cluster, columns);
        this.table = table;
    }

    @Override
    public PlanNode reading(List<Definition<Integer>> others) {
        return new SystemScanNode(getCluster(), table, others);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
