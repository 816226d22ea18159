package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
import java.util.List;

/** The rows of a subquery if some outer row needs them. Otherwise it has none, and the subquery does not run. */
public final class GateNode extends PlanNode {
    public GateNode(PlanNode subquery, PlanNode needers) {
        super(List.of(subquery, needers));
    }

    /** The outer rows that need the subquery. */
    public PlanNode needers() {
        return input(1);
    }

    @Override
    public List<Column> output() {
        return input().output();
    }

    @Override
    public PlanNode rebuild(List<PlanNode> inputs, Substitution substitution) {
        return new GateNode(inputs.get(0), inputs.get(1));
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
