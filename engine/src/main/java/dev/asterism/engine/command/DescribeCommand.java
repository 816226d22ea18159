package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.engine.system.BoxedRows;
import dev.asterism.planner.schema.NamedRelation;
import dev.asterism.planner.schema.SystemTable;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.privilege.Securable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code DESCRIBE}: the columns of a table or a view. */
record DescribeCommand(Statement.Describe statement) implements TextReport {
    @Override
    public List<String> labels() {
        return List.of("column_name", "column_type", "nullable", "key", "default", "comment");
    }

    @Override
    public List<List<@Nullable Object>> rows(Execution execution) {
        Names names = execution.names();
        Optional<TableDefinition> table = names.findTable(statement.relation());
        Optional<Securable> relation = names.path()
                .findOwn(statement.relation())
                .filter(found -> !(found instanceof SystemTable))
                .map(NamedRelation::securable);
        return names.columns(statement.relation()).stream()
                .filter(column ->
                        relation.isEmpty() || execution.guard().rights().knows(relation.get(), column.id()))
                .map(column -> BoxedRows.row(
                        column.name(),
                        column.type().toString(),
                        column.nullable() ? "YES" : "NO",
                        table.isPresent() ? keysOf(table.get(), column) : null,
                        column.defaultSql(),
                        column.comment()))
                .toList();
    }

    /** The kinds of key that a column is part of, and its place in the table's order. */
    private static @Nullable String keysOf(TableDefinition table, ColumnDefinition column) {
        Stream<String> keys = table.keys().stream()
                .filter(key -> key.columnIds().contains(column.id()))
                .map(key -> key.kind().name().replace('_', ' '));
        Stream<String> foreignKeys = table.foreignKeys().stream()
                .filter(key -> key.columnIds().contains(column.id()))
                .map(key -> "FOREIGN KEY");
        int sortPosition = table.sortColumnIds().indexOf(column.id()) + 1;
        Stream<String> order = sortPosition == 0 ? Stream.empty() : Stream.of("ORDER BY " + sortPosition);
        String kinds = Stream.concat(Stream.concat(keys, foreignKeys), order)
                .distinct()
                .collect(Collectors.joining(", "));
        return kinds.isEmpty() ? null : kinds;
    }
}
