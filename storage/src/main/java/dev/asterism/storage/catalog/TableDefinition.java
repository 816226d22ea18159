package dev.asterism.storage.catalog;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table. Its id is never used again, not even by another uncommitted transaction.
 *
 * @param nextColumnId the id for a new column: larger than that of any column that the table has or had
 * @param sortColumnIds the columns by which each extent's rows are sorted. The list ends before the first that the table
 *     no longer has, since the rows are not in the order of the later ones.
 */
public record TableDefinition(
        long id,
        String schema,
        String name,
        List<ColumnDefinition> columns,
        List<KeyDefinition> keys,
        List<ForeignKeyDefinition> foreignKeys,
        List<CheckDefinition> checks,
        @Nullable String comment,
        int nextColumnId,
        List<Integer> sortColumnIds)
        implements Identified {
    public TableDefinition {
        columns = List.copyOf(columns);
        keys = List.copyOf(keys);
        foreignKeys = List.copyOf(foreignKeys);
        checks = List.copyOf(checks);
        Set<Integer> columnIds = columns.stream().map(ColumnDefinition::id).collect(Collectors.toSet());
        sortColumnIds = sortColumnIds.stream().takeWhile(columnIds::contains).toList();
        for (ColumnDefinition column : columns) {
            nextColumnId = Math.max(nextColumnId, column.id() + 1);
        }
    }

    public TableDefinition(
            long id,
            String schema,
            String name,
            List<ColumnDefinition> columns,
            List<KeyDefinition> keys,
            List<ForeignKeyDefinition> foreignKeys,
            List<CheckDefinition> checks,
            @Nullable String comment) {
        this(id, schema, name, columns, keys, foreignKeys, checks, comment, 0, List.of());
    }

    @Override
    public List<Long> uses() {
        return Stream.of(
                        columns.stream().map(ColumnDefinition::uses),
                        columns.stream().map(ColumnDefinition::typeIds),
                        checks.stream().map(CheckDefinition::uses),
                        keys.stream()
                                .flatMap(key -> Stream.ofNullable(key.partial()))
                                .map(KeyDefinition.Partial::uses))
                .flatMap(lists -> lists.flatMap(List::stream))
                .distinct()
                .toList();
    }

    @Override
    public String describe() {
        return "table \"%s\"".formatted(name);
    }

    /** Replaces the column that has the same id. */
    public TableDefinition withColumn(ColumnDefinition column) {
        return withColumns(columns.stream()
                .map(old -> old.id() == column.id() ? column : old)
                .toList());
    }

    /** Where a column stands among the columns; -1 when there is none with that id. */
    public int position(int columnId) {
        for (int position = 0; position < columns.size(); position++) {
            if (columns.get(position).id() == columnId) {
                return position;
            }
        }
        return -1;
    }

    public ColumnDefinition column(int columnId) {
        return columns.get(position(columnId));
    }

    public Optional<ColumnDefinition> findColumn(String name) {
        return columns.stream()
                .filter(column -> Catalog.fold(column.name()).equals(Catalog.fold(name)))
                .findFirst();
    }

    public TableDefinition withName(String schema, String name) {
        return new TableDefinition(
                id, schema, name, columns, keys, foreignKeys, checks, comment, nextColumnId, sortColumnIds);
    }

    public TableDefinition withColumns(List<ColumnDefinition> columns) {
        return new TableDefinition(
                id, schema, name, columns, keys, foreignKeys, checks, comment, nextColumnId, sortColumnIds);
    }

    public TableDefinition withKeys(List<KeyDefinition> keys) {
        return new TableDefinition(
                id, schema, name, columns, keys, foreignKeys, checks, comment, nextColumnId, sortColumnIds);
    }

    public TableDefinition withForeignKeys(List<ForeignKeyDefinition> foreignKeys) {
        return new TableDefinition(
                id, schema, name, columns, keys, foreignKeys, checks, comment, nextColumnId, sortColumnIds);
    }

    public TableDefinition withChecks(List<CheckDefinition> checks) {
        return new TableDefinition(
                id, schema, name, columns, keys, foreignKeys, checks, comment, nextColumnId, sortColumnIds);
    }

    public TableDefinition withComment(@Nullable String comment) {
        return new TableDefinition(
                id, schema, name, columns, keys, foreignKeys, checks, comment, nextColumnId, sortColumnIds);
    }

    /** For a table that has no rows yet. */
    public TableDefinition withSortColumns(List<Integer> sortColumnIds) {
        return new TableDefinition(
                id, schema, name, columns, keys, foreignKeys, checks, comment, nextColumnId, sortColumnIds);
    }

    TableDefinition reservingColumnIds(int below) {
        return below <= nextColumnId
                ? this
                : new TableDefinition(
                        id, schema, name, columns, keys, foreignKeys, checks, comment, below, sortColumnIds);
    }

    /** The names of its keys, indexes, foreign keys and checks. */
    public Stream<String> constraintNames() {
        return Stream.of(
                        keys.stream().map(KeyDefinition::name),
                        foreignKeys.stream().map(ForeignKeyDefinition::name),
                        checks.stream().map(CheckDefinition::name))
                .flatMap(names -> names);
    }

    public boolean hasKeyNamed(String name) {
        return keys.stream().anyMatch(key -> Catalog.fold(key.name()).equals(Catalog.fold(name)));
    }

    /** For many searches: the position of each column, by its folded name. */
    public Map<String, Integer> positionsByName() {
        Map<String, Integer> positions = new HashMap<>();
        columns.forEach(column -> positions.put(Catalog.fold(column.name()), positions.size()));
        return positions;
    }
}
