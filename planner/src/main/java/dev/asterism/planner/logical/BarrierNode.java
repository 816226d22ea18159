package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
import java.util.List;

/** Passes its input's rows on. A condition that can fail does not move below it, and so sees no other rows. */
public final class BarrierNode extends PlanNode {
    public BarrierNode(PlanNode input) {
        super(List.of(input));
    }

    @Override
    public List<Column> output() {
        return input().output();
    }

    @Override
    public PlanNode rebuild(List<PlanNode> inputs, Substitution substitution) {
        return new BarrierNode(inputs.get(0));
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
