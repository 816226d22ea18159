package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
import java.util.List;

/** The latest rows of the nearest enclosing {@link RecursionNode} of the same id, with its columns in order. */
public record WorkTableNode(int id, List<Column> output) implements LogicalPlan {
    @Override
    public LogicalPlan rebuild(List<LogicalPlan> inputs, Substitution substitution) {
        return new WorkTableNode(id, substitution.define(output));
    }
}
