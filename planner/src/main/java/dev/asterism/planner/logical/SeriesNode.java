package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import java.util.List;

/** Repeats each input row for each value of its series. */
public record SeriesNode(LogicalPlan input, Expression start, Expression stop, Expression step, Column value)
        implements LogicalPlan {
    @Override
    public List<Column> output() {
        return Columns.concat(input.output(), List.of(value));
    }

    @Override
    public List<LogicalPlan> inputs() {
        return List.of(input);
    }

    @Override
    public LogicalPlan rebuild(List<LogicalPlan> inputs, Substitution substitution) {
        return new SeriesNode(
                inputs.get(0),
                substitution.read(start),
                substitution.read(stop),
                substitution.read(step),
                substitution.define(value));
    }
}
