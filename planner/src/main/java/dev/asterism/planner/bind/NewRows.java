package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.planner.schema.Suggestions;
import dev.asterism.planner.syntax.PartAssignment;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.WriteClauses;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Computes the row that an action of a statement writes. */
final class NewRows {
    private NewRows() {}

    /**
     * Every column's value, in the table's order and types.
     *
     * @param old what a column keeps unless it is assigned; null in an insert, where it takes its default
     */
    static List<Expression> of(
            TableDefinition table,
            WriteClauses.Action action,
            @Nullable List<Expression> old,
            ExpressionBinder binder) {
        Binding binding = binder.binding();
        SubqueryFields.bind(action.assignments(), binder);
        Map<Integer, Expression> assigned = new HashMap<>();
        Set<Integer> whole = new HashSet<>();
        Map<String, Integer> positions = table.positionsByName();
        for (WriteClauses.Assignment assignment : action.assignments()) {
            SqlNode value = assignment.value();
            int position =
                    assignment.column() == null ? assigned.size() : position(table, positions, assignment.column());
            if (position >= table.columns().size()) {
                throw Problems.syntax("INSERT has more values than the table has columns", value);
            }
            ColumnDefinition column = table.columns().get(position);
            boolean isDefault = value.getKind() == SqlKind.DEFAULT;
            if (isDefault && old != null && column.identity() != null) {
                throw Problems.unsupported("setting an identity column to DEFAULT", value);
            }
            if (!isDefault) {
                checkWritable(column, action.overridesIdentity(), value);
            }
            if (value instanceof PartAssignment part && old != null && !whole.contains(position)) {
                assigned.put(
                        position,
                        new ArrayBinder(binder)
                                .assign(assigned.getOrDefault(position, old.get(position)), column, part));
                continue;
            }
            if (!whole.add(position) || assigned.containsKey(position)) {
                throw Problems.syntax("column \"" + column.name() + "\" is assigned twice", value);
            }
            Expression bound = isDefault
                    ? binding.defaultOf(column)
                    : binding.coercions().assign(binder.bind(value), column, value);
            assigned.put(position, bound);
        }
        if (action.kind() != null) {
            binding.namespace()
                    .access()
                    .write(
                            action.kind(),
                            assigned.keySet().stream()
                                    .map(position ->
                                            table.columns().get(position).id())
                                    .toList());
        }
        List<Expression> row = new ArrayList<>();
        for (ColumnDefinition column : table.columns()) {
            Expression value = assigned.get(row.size());
            row.add(value != null ? value : old != null ? old.get(row.size()) : binding.defaultOf(column));
        }
        return row;
    }

    private static int position(TableDefinition table, Map<String, Integer> positions, SqlIdentifier name) {
        Integer position = positions.get(Catalog.fold(name.getSimple()));
        return position == null ? position(table, name) : position;
    }

    static int position(TableDefinition table, SqlIdentifier name) {
        return table.findColumn(name.getSimple())
                .map(column -> table.position(column.id()))
                .orElseThrow(() -> Problems.at(missing(table, name.getSimple()), name));
    }

    static AsterismException missing(TableDefinition table, String column) {
        return new AsterismException(
                        SqlState.UNDEFINED_COLUMN,
                        "column \"%s\" of table \"%s\" does not exist".formatted(column, table.name()))
                .aboutTable(table.schema(), table.name())
                .withHint(Suggestions.offerColumn(
                        column,
                        table.columns().stream().map(ColumnDefinition::name).toList()));
    }

    static void checkWritable(ColumnDefinition column, boolean overridesIdentity, SqlNode where) {
        if (column.generatedSql() != null
                || (column.identity() != null && column.identity().always() && !overridesIdentity)) {
            throw Problems.at(
                    SqlState.GENERATED_ALWAYS,
                    "column \"" + column.name() + "\" is GENERATED ALWAYS and takes no value",
                    where);
        }
    }
}
