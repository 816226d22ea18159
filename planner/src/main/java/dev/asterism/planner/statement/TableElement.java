package dev.asterism.planner.statement;

import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A column or a constraint of {@code CREATE TABLE}. A constraint written on a column follows it as an element. */
public sealed interface TableElement {
    /** The definition has no id yet, and its texts are as they were written. */
    record Column(ColumnDefinition definition, @Nullable Identity identity) implements TableElement {
        /** A column that allows NULL, and has nothing more. */
        public Column(String name, DataType type) {
            this(new ColumnDefinition(0, name, type, true, null, null), null);
        }
    }

    /** {@code GENERATED ... AS IDENTITY}. */
    record Identity(boolean always, SequenceOptions options) {}

    /** The columns of another table, and perhaps more of it. */
    record Like(QualifiedName source, Set<Part> parts) implements TableElement {
        public enum Part {
            DEFAULTS,
            GENERATED,
            IDENTITY,
            CONSTRAINTS,
            INDEXES,
            COMMENTS
        }
    }

    /** What {@code CREATE INDEX} adds, or {@code LIKE} copies. */
    record Index(
            @Nullable String name,
            boolean unique,
            List<String> columns,
            @Nullable String whereSql) implements TableElement {}

    /** What each commit does to a temporary table. */
    enum OnCommit implements TableElement {
        DROP,
        DELETE_ROWS
    }

    /** A primary or a unique key. */
    record Key(@Nullable String name, boolean primary, List<String> columns, boolean enforced)
            implements TableElement {}

    /** With no parent columns, it refers to the parent's primary key. */
    record ForeignKey(
            @Nullable String name,
            List<String> columns,
            QualifiedName parent,
            List<String> parentColumns,
            ForeignKeyDefinition.Action onDelete,
            ForeignKeyDefinition.Action onUpdate,
            boolean enforced)
            implements TableElement {}

    record Check(@Nullable String name, String sql) implements TableElement {}

    /** The {@code ORDER BY} that follows the other elements. */
    record Order(List<String> columns) implements TableElement {}
}
