package dev.asterism.storage.catalog;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A view, as text that the store does not read, with the columns and the relations that it had when it was made.
 *
 * @param id from the same series as tables' ids. It outlasts a replacement of the view.
 * @param columnLimits for each table that it reads, by id, the {@link TableDefinition#nextColumnId} of that time; the
 *     view does not see columns that were added later
 * @param attachedColumns likewise, for each table of an attached database, the names of its columns at that time
 * @param star the shape of the star schema that it shows flat; null for an ordinary view
 * @param uses the ids of the named objects that its text names
 */
public record ViewDefinition(
        long id,
        String schema,
        String name,
        String sql,
        List<ColumnDefinition> columns,
        List<RelationName> dependencies,
        @Nullable String comment,
        Map<Long, Integer> columnLimits,
        Map<String, List<String>> attachedColumns,
        @Nullable StarDefinition star,
        List<Long> uses)
        implements Identified {
    /** Of a view that is not in a catalog yet, or that an earlier release stored. */
    public static final long NO_ID = 0;

    public ViewDefinition(
            String schema,
            String name,
            String sql,
            List<ColumnDefinition> columns,
            List<RelationName> dependencies,
            @Nullable String comment,
            Map<Long, Integer> columnLimits,
            Map<String, List<String>> attachedColumns,
            @Nullable StarDefinition star) {
        this(NO_ID, schema, name, sql, columns, dependencies, comment, columnLimits, attachedColumns, star, List.of());
    }

    public ViewDefinition(
            String schema,
            String name,
            String sql,
            List<ColumnDefinition> columns,
            List<RelationName> dependencies,
            @Nullable String comment) {
        this(schema, name, sql, columns, dependencies, comment, Map.of(), Map.of(), null);
    }

    public ViewDefinition withId(long id) {
        return new ViewDefinition(
                id, schema, name, sql, columns, dependencies, comment, columnLimits, attachedColumns, star, uses);
    }

    public ViewDefinition withName(String schema, String name) {
        return new ViewDefinition(
                id, schema, name, sql, columns, dependencies, comment, columnLimits, attachedColumns, star, uses);
    }

    public ViewDefinition withColumns(List<ColumnDefinition> columns) {
        return new ViewDefinition(
                id, schema, name, sql, columns, dependencies, comment, columnLimits, attachedColumns, star, uses);
    }

    public ViewDefinition withStar(@Nullable StarDefinition star) {
        return new ViewDefinition(
                id, schema, name, sql, columns, dependencies, comment, columnLimits, attachedColumns, star, uses);
    }

    public ViewDefinition withUses(List<Long> uses) {
        return new ViewDefinition(
                id, schema, name, sql, columns, dependencies, comment, columnLimits, attachedColumns, star, uses);
    }

    /** The same query in other words. */
    public ViewDefinition withText(String sql, List<RelationName> dependencies, Map<Long, Integer> columnLimits) {
        return new ViewDefinition(
                id, schema, name, sql, columns, dependencies, comment, columnLimits, attachedColumns, star, uses);
    }

    @Override
    public String describe() {
        return "%s \"%s\"".formatted(star == null ? "view" : "star schema", name);
    }

    public ViewDefinition withComment(@Nullable String comment) {
        return new ViewDefinition(
                id, schema, name, sql, columns, dependencies, comment, columnLimits, attachedColumns, star, uses);
    }
}
