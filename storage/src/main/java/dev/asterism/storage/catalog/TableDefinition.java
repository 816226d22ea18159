package dev.asterism.storage.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table. Its id is never used again, not even by another uncommitted transaction. */
public record TableDefinition(
        long id,
        String schema,
        String name,
        List<ColumnDefinition> columns,
        List<KeyDefinition> keys,
        List<ForeignKeyDefinition> foreignKeys,
        List<CheckDefinition> checks,
        @Nullable String comment) {}
