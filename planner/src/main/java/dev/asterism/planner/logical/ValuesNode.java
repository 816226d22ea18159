package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import java.util.List;

/** Rows of expressions that read no column. */
public record ValuesNode(List<Column> output, List<List<Expression>> rows) implements LogicalPlan {
    /** One row of no columns. */
    public static final ValuesNode UNIT = new ValuesNode(List.of(), List.of(List.of()));

    /** No rows, with the columns of another plan. */
    public static ValuesNode emptyLike(LogicalPlan plan) {
        return new ValuesNode(plan.output(), List.of());
    }

    public static boolean isEmpty(LogicalPlan plan) {
        return plan instanceof ValuesNode values && values.rows.isEmpty();
    }

    public static boolean isUnit(LogicalPlan plan) {
        return plan instanceof ValuesNode values && values.output.isEmpty() && values.rows.size() == 1;
    }

    @Override
    public LogicalPlan rebuild(List<LogicalPlan> inputs, Substitution substitution) {
        return new ValuesNode(
                substitution.define(output),
                rows.stream().map(substitution::read).toList());
    }
}
