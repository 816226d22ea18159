package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
import java.util.List;

/** Rows that the caller supplies by name when a run opens. */
public record ExternalScanNode(String source, List<Column> output) implements LogicalPlan {
    @Override
    public LogicalPlan rebuild(List<LogicalPlan> inputs, Substitution substitution) {
        return new ExternalScanNode(source, substitution.define(output));
    }
}
