package dev.asterism.storage.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A view, as text that the store does not read, with the columns and the relations that it had when it was made. */
public record ViewDefinition(
        String schema,
        String name,
        String sql,
        List<ColumnDefinition> columns,
        List<RelationName> dependencies,
        @Nullable String comment) {}
