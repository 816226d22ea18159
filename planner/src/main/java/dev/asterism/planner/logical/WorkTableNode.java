package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;

/** The latest rows of the nearest enclosing {@link RecursionNode} of the same table id, with its columns in order. */
public final class WorkTableNode extends PlanNode {
    public final int tableId;
    private final List<Column> output;

    public WorkTableNode(RelOptCluster cluster, int tableId, List<Column> output) {
        super(cluster);
        this.tableId = tableId;
        this.output = output;
    }

    @Override
    public List<Column> output() {
        return output;
    }

    @Override
    public PlanNode rebuild(List<PlanNode> inputs, Substitution substitution) {
        return new WorkTableNode(getCluster(), tableId, substitution.define(output));
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
