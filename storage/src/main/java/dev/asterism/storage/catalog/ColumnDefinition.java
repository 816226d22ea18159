package dev.asterism.storage.catalog;

import dev.asterism.storage.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param id unique within the table for ever, whatever is renamed or dropped
 * @param defaultSql the text of its DEFAULT expression
 */
public record ColumnDefinition(
        int id,
        String name,
        DataType type,
        boolean nullable,
        @Nullable String defaultSql,
        @Nullable String comment) {}
