package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A new column, and the expression or the call that gives its values. */
public record Definition<T>(Column column, T value) {
    public static List<Column> columns(List<? extends Definition<?>> definitions) {
        return definitions.stream().<Column>map(Definition::column).toList();
    }

    /** In the order of the map. */
    public static <T> List<Definition<T>> of(Map<T, Column> columns) {
        return columns.entrySet().stream()
                .map(each -> new Definition<>(each.getValue(), each.getKey()))
                .toList();
    }

    public static <T> List<T> values(List<Definition<T>> definitions) {
        return definitions.stream().map(Definition::value).toList();
    }

    /** Each value by the id of its column. */
    public static <T> Map<Integer, T> byId(List<Definition<T>> definitions) {
        Map<Integer, T> values = new HashMap<>();
        definitions.forEach(each -> values.put(each.column().channel(), each.value()));
        return values;
    }
}
