package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import java.util.List;

/** Keeps the rows for which every condition is true. An earlier condition guards the later ones against errors. */
public final class FilterNode extends PlanNode {
    public final List<Expression> conditions;

    public FilterNode(PlanNode input, List<Expression> conditions) {
        super(List.of(input));
        this.conditions = conditions;
    }

    /** The input itself when there are no conditions. */
    public static PlanNode of(PlanNode input, List<Expression> conditions) {
        return conditions.isEmpty() ? input : new FilterNode(input, conditions);
    }

    @Override
    public List<Column> output() {
        return input().output();
    }

    @Override
    public List<Expression> expressions() {
        return conditions;
    }

    @Override
    public PlanNode rebuild(List<PlanNode> inputs, Substitution substitution) {
        return new FilterNode(inputs.get(0), substitution.read(conditions));
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
