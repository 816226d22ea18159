package dev.asterism.planner.statement;

import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column or a constraint of {@code CREATE TABLE}. A constraint written on a column follows it as an element. */
public sealed interface TableElement {
    record Column(
            String name,
            DataType type,
            boolean nullable,
            @Nullable String defaultSql,
            ColumnDefinition.@Nullable Identity identity)
            implements TableElement {}

    /** A primary or a unique key. */
    record Key(@Nullable String name, boolean primary, List<String> columns, boolean enforced)
            implements TableElement {}

    /** With no parent columns, it refers to the parent's primary key. */
    record ForeignKey(
            @Nullable String name,
            List<String> columns,
            QualifiedName parent,
            List<String> parentColumns,
            ForeignKeyDefinition.OnDelete onDelete,
            boolean enforced)
            implements TableElement {}

    record Check(@Nullable String name, String sql) implements TableElement {}

    /** The {@code ORDER BY} that follows the other elements. */
    record Order(List<String> columns) implements TableElement {}
}
