package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import java.util.List;

/** Adds columns to those of its input. */
public final class ComputeNode extends PlanNode {
    public final List<Definition<Expression>> computed;

    public ComputeNode(PlanNode input, List<Definition<Expression>> computed) {
        super(List.of(input));
        this.computed = computed;
    }

    /** The input itself when there is nothing to compute. */
    public static PlanNode of(PlanNode input, List<Definition<Expression>> computed) {
        return computed.isEmpty() ? input : new ComputeNode(input, computed);
    }

    @Override
    public List<Column> output() {
        return Columns.concat(input().output(), Definition.columns(computed));
    }

    @Override
    public PlanNode rebuild(List<PlanNode> inputs, Substitution substitution) {
        return new ComputeNode(inputs.get(0), substitution.define(computed, substitution::read));
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
