package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import java.util.List;

/** Adds columns to those of its input. */
public record ComputeNode(LogicalPlan input, List<Definition<Expression>> computed) implements LogicalPlan {
    /** The input itself when there is nothing to compute. */
    public static LogicalPlan of(LogicalPlan input, List<Definition<Expression>> computed) {
        return computed.isEmpty() ? input : new ComputeNode(input, computed);
    }

    @Override
    public List<Column> output() {
        return Columns.concat(input.output(), Definition.columns(computed));
    }

    @Override
    public List<LogicalPlan> inputs() {
        return List.of(input);
    }

    @Override
    public LogicalPlan rebuild(List<LogicalPlan> inputs, Substitution substitution) {
        return new ComputeNode(inputs.get(0), substitution.define(computed, substitution::read));
    }
}
