package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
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

    /** Whether the table's rows can be found by the values of this column. */
    public boolean isKey(Column column) {
        return columns.stream()
                .anyMatch(each -> each.column().equals(column) && table.keys().contains(each.value()));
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
