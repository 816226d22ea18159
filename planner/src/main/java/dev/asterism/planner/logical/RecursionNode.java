package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
import java.util.List;

/** {@code WITH RECURSIVE}. The seed and the step have a field for each output column, of its type. */
public record RecursionNode(int id, Projection seed, Projection step, boolean distinct, List<Column> output)
        implements LogicalPlan {
    @Override
    public List<LogicalPlan> inputs() {
        return List.of(seed.plan(), step.plan());
    }

    @Override
    public LogicalPlan rebuild(List<LogicalPlan> inputs, Substitution substitution) {
        return new RecursionNode(
                id,
                seed.rebuild(inputs.get(0), substitution),
                step.rebuild(inputs.get(1), substitution),
                distinct,
                substitution.define(output));
    }
}
