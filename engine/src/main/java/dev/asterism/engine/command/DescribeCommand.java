package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.engine.system.BoxedRows;
import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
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
        return columns(execution).stream()
                .map(column -> BoxedRows.row(
                        column.name(),
                        column.type().toString(),
                        column.nullable() ? "YES" : "NO",
                        table.isPresent() ? keysOf(table.get(), column) : null,
                        column.defaultSql(),
                        column.comment()))
                .toList();
    }

    private List<ColumnDefinition> columns(Execution execution) {
        QualifiedName name = statement.relation();
        Names names = execution.names();
        String schema = name.schemaOr(names.defaultSchema());
        if (names.exists(name) || names.catalog().findAttachment(schema).isEmpty()) {
            return names.columns(name);
        }
        return execution
                .attached()
                .find(new AttachedRead.Name(schema, null, name.name()))
                .orElseThrow(() -> Names.missing("table", name))
                .definitions();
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
