package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import java.util.List;

/** Repeats each input row for each value of its series. */
public final class SeriesNode extends PlanNode {

    /** The start, the stop and the step. */
    public final List<Expression> bounds;

    public final Column value;

    public SeriesNode(PlanNode input, List<Expression> bounds, Column value) {
        super(List.of(input));
        this.bounds = bounds;
        this.value = value;
    }

    @Override
    public List<Column> output() {
        return Columns.concat(input().output(), List.of(value));
    }

    @Override
    public PlanNode rebuild(List<PlanNode> inputs, Substitution substitution) {
        return new SeriesNode(inputs.get(0), substitution.read(bounds), substitution.define(value));
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
