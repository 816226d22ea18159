package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.AggregateCall.Ordering;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code ORDER BY}, {@code OFFSET} and {@code LIMIT}, any of which may be absent. */
public record SortNode(
        LogicalPlan input,
        List<Ordering> order,
        @Nullable Expression offset,
        @Nullable Expression limit) implements LogicalPlan {
    public boolean dropsRows() {
        return offset != null || limit != null;
    }

    @Override
    public List<Column> output() {
        return input.output();
    }

    @Override
    public List<LogicalPlan> inputs() {
        return List.of(input);
    }

    @Override
    public LogicalPlan rebuild(List<LogicalPlan> inputs, Substitution substitution) {
        return new SortNode(
                inputs.get(0),
                substitution.readOrder(order),
                substitution.readOptional(offset),
                substitution.readOptional(limit));
    }
}
