package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.planner.schema.FileRelation;
import java.util.List;
import java.util.function.UnaryOperator;

/** Reads some columns of files, each known by its place among them. */
public record FileScanNode(FileRelation relation, List<Definition<Integer>> columns) implements LogicalPlan {
    @Override
    public List<Column> output() {
        return Definition.columns(columns);
    }

    @Override
    public LogicalPlan rebuild(List<LogicalPlan> inputs, Substitution substitution) {
        return new FileScanNode(relation, substitution.define(columns, UnaryOperator.identity()));
    }
}
