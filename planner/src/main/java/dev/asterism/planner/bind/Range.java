package dev.asterism.planner.bind;

import dev.asterism.planner.syntax.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A name in {@code FROM}, with the fields that it qualifies.
 *
 * @param schema null once it has an alias
 * @param primaryKey positions among the fields of an enforced primary key, or none
 * @param isValue whether it is a function with one column, so that its name alone means that column
 * @param marker a field that is NULL just where an outer join made the row up, if {@link RowMarkers} added one
 * @param hidden fields that a name can mean, but that {@code *} does not list
 */
record Range(
        @Nullable String schema,
        String name,
        List<Field> fields,
        List<Integer> primaryKey,
        boolean isValue,
        @Nullable Field marker,
        List<Field> hidden) {
    Range(@Nullable String schema, String name, List<Field> fields, List<Integer> primaryKey, boolean isValue) {
        this(schema, name, fields, primaryKey, isValue, null, List.of());
    }

    Range(@Nullable String schema, String name, List<Field> fields, List<Integer> primaryKey) {
        this(schema, name, fields, primaryKey, false);
    }

    Range shifted(int offset) {
        return new Range(
                schema,
                name,
                fields.stream().map(field -> field.shifted(offset)).toList(),
                primaryKey,
                isValue,
                marker == null ? null : marker.shifted(offset),
                hidden.stream().map(field -> field.shifted(offset)).toList());
    }

    Range marked(int index) {
        return new Range(schema, name, fields, primaryKey, isValue, new Field(name, index, null), hidden);
    }

    Range hiding(List<Field> others) {
        return new Range(schema, name, fields, primaryKey, isValue, marker, others);
    }

    /** Whether this is what {@code [[catalog.]schema.]name} means. */
    boolean answersTo(List<String> qualifier) {
        int count = qualifier.size();
        return count <= 3
                && Names.same(name, qualifier.get(count - 1))
                && (count < 2 || (schema != null && Names.same(schema, qualifier.get(count - 2))))
                && (count < 3 || Names.same(Names.CATALOG, qualifier.get(0)));
    }
}
