package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;

/** Reads one of the {@link SharedPlans}. Each column takes its values from a column of that plan. */
public final class SharedScanNode extends SourceNode<Column> {
    public final int planId;

    public SharedScanNode(RelOptCluster cluster, int planId, List<Definition<Column>> columns) {
        super(cluster, columns);
        this.planId = planId;
    }

    @Override
    public PlanNode reading(List<Definition<Column>> others) {
        return new SharedScanNode(getCluster(), planId, others);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
