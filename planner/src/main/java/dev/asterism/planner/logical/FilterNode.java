package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import java.util.List;

/** Keeps the rows for which every condition is true. An earlier condition guards the later ones against errors. */
public record FilterNode(LogicalPlan input, List<Expression> conditions) implements LogicalPlan {
    /** The input itself when there are no conditions. */
    public static LogicalPlan of(LogicalPlan input, List<Expression> conditions) {
        return conditions.isEmpty() ? input : new FilterNode(input, conditions);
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
        return new FilterNode(inputs.get(0), substitution.read(conditions));
    }
}
