package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
import java.util.List;
import java.util.function.UnaryOperator;

/** Reads one of the {@link SharedPlans}. Each column takes its values from a column of that plan. */
public record SharedScanNode(int id, List<Definition<Column>> columns) implements LogicalPlan {
    @Override
    public List<Column> output() {
        return Definition.columns(columns);
    }

    @Override
    public LogicalPlan rebuild(List<LogicalPlan> inputs, Substitution substitution) {
        return new SharedScanNode(id, substitution.define(columns, UnaryOperator.identity()));
    }
}
