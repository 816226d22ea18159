package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.planner.schema.AttachedTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Reads some columns of a table in another database. */
public record AttachedScanNode(AttachedTable table, List<Definition<AttachedRead.Column>> columns)
        implements LogicalPlan {
    @Override
    public List<Column> output() {
        return Definition.columns(columns);
    }

    @Override
    public LogicalPlan rebuild(List<LogicalPlan> inputs, Substitution substitution) {
        return new AttachedScanNode(table, substitution.define(columns, UnaryOperator.identity()));
    }

    /** Whether the other side finds every row in which this column equals a key. */
    public boolean canLookUp(Column key) {
        return columns.stream()
                .anyMatch(each -> each.column().equals(key) && each.value().agreement() != AttachedRead.Agreement.NONE);
    }

    /** For each index on the other side, its leading columns, as far as this scan reads them and can look them up. */
    public List<List<Column>> indexes() {
        Map<String, Column> keys = new HashMap<>();
        columns.stream()
                .filter(each -> each.value().agreement() != AttachedRead.Agreement.NONE)
                .forEach(each -> keys.put(each.value().name(), each.column()));
        return table.indexes().stream()
                .map(index -> index.columns().stream()
                        .takeWhile(keys::containsKey)
                        .map(keys::get)
                        .toList())
                .filter(leading -> !leading.isEmpty())
                .toList();
    }
}
