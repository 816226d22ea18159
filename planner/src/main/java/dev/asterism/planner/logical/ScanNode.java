package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.planner.schema.StoredTable;
import dev.asterism.storage.catalog.ColumnDefinition;
import java.util.List;
import java.util.function.UnaryOperator;

/** Reads some columns of a stored table. */
public record ScanNode(StoredTable table, List<Definition<ColumnDefinition>> columns) implements LogicalPlan {
    @Override
    public List<Column> output() {
        return Definition.columns(columns);
    }

    @Override
    public LogicalPlan rebuild(List<LogicalPlan> inputs, Substitution substitution) {
        return new ScanNode(table, substitution.define(columns, UnaryOperator.identity()));
    }
}
