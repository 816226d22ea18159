package dev.asterism.storage.catalog;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table. Its id is never used again, not even by another uncommitted transaction.
 *
 * @param nextColumnId the id for a new column: larger than that of any column that the table has or had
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
        int nextColumnId) {
    public TableDefinition {
        columns = List.copyOf(columns);
        keys = List.copyOf(keys);
        foreignKeys = List.copyOf(foreignKeys);
        checks = List.copyOf(checks);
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
        this(id, schema, name, columns, keys, foreignKeys, checks, comment, 0);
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
        return new TableDefinition(id, schema, name, columns, keys, foreignKeys, checks, comment, nextColumnId);
    }

    public TableDefinition withColumns(List<ColumnDefinition> columns) {
        return new TableDefinition(id, schema, name, columns, keys, foreignKeys, checks, comment, nextColumnId);
    }

    public TableDefinition withKeys(List<KeyDefinition> keys) {
        return new TableDefinition(id, schema, name, columns, keys, foreignKeys, checks, comment, nextColumnId);
    }

    public TableDefinition withForeignKeys(List<ForeignKeyDefinition> foreignKeys) {
        return new TableDefinition(id, schema, name, columns, keys, foreignKeys, checks, comment, nextColumnId);
    }

    public TableDefinition withChecks(List<CheckDefinition> checks) {
        return new TableDefinition(id, schema, name, columns, keys, foreignKeys, checks, comment, nextColumnId);
    }

    public TableDefinition withComment(@Nullable String comment) {
        return new TableDefinition(id, schema, name, columns, keys, foreignKeys, checks, comment, nextColumnId);
    }

    TableDefinition reservingColumnIds(int below) {
        return below <= nextColumnId
                ? this
                : new TableDefinition(id, schema, name, columns, keys, foreignKeys, checks, comment, below);
    }
}
