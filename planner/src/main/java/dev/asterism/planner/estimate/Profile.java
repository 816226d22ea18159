package dev.asterism.planner.estimate;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Cast;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.planner.logical.Columns;
import dev.asterism.storage.type.TypeKind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A guess at the rows of a plan. Its columns are looked into only when someone asks.
 *
 * @param scannedRows how many rows are read to drive the pipeline that gives these
 * @param columns null for an id that is not among the plan's
 */
public record Profile(double rows, double scannedRows, Lookup columns) {
    /** Far more than any plan can produce, and far from overflow when costs are added up. */
    private static final double MOST_ROWS = 1e100;
    /** Leaves room for the error of a sketch, and for a few repeated keys. */
    private static final double NEARLY_ALL = 0.75;

    /** Finds a column by its id. */
    public interface Lookup {
        @Nullable
        ValueProfile find(int id);
    }

    public Profile {
        rows = Math.min(MOST_ROWS, Math.max(1, rows));
    }

    /** A function is taken to keep its operands' values apart. */
    public ValueProfile of(Expression expression) {
        if (expression instanceof Column column) {
            ValueProfile found = columns.find(column.channel());
            return found == null ? ValueProfile.unbounded(rows, rows) : found.atMost(rows);
        }
        List<Expression> varying = expression.operands().stream()
                .filter(each -> !Columns.ids(each).isEmpty())
                .toList();
        if (varying.size() == 1 && expression.type().kind() != TypeKind.BOOLEAN) {
            ValueProfile operand = of(varying.get(0));
            return expression instanceof Cast ? operand : operand.withoutBounds();
        }
        return ValueProfile.unbounded(expression.type().kind() == TypeKind.BOOLEAN ? 2 : combinations(varying), rows);
    }

    /** How many different combinations these values take. Those from one table take no more than it has rows. */
    public double combinations(List<Expression> values) {
        Map<ValueProfile.Source, Double> bySource = new LinkedHashMap<>();
        for (Expression value : values) {
            ValueProfile profile = of(value);
            bySource.merge(
                    profile.source(),
                    profile.distinct(),
                    (a, b) -> Math.min(a * b, profile.source().rows()));
        }
        return Math.min(rows, bySource.values().stream().reduce(1.0, (a, b) -> a * b));
    }

    /** Whether these values seem to be a key: of the table that they come from, and still of these rows. */
    public boolean isUniqueOn(List<Expression> values) {
        Map<ValueProfile.Source, Double> atSource = new HashMap<>();
        values.stream()
                .map(this::of)
                .forEach(value -> atSource.merge(value.source(), value.sourceDistinct(), (a, b) -> a * b));
        return combinations(values) >= NEARLY_ALL * rows
                && atSource.entrySet().stream()
                        .anyMatch(each ->
                                each.getValue() >= NEARLY_ALL * each.getKey().rows());
    }

    /** A fraction of the rows, picked without regard to any column. */
    Profile thinned(double fraction) {
        return new Profile(rows * fraction, scannedRows, id -> {
            ValueProfile column = columns.find(id);
            return column == null ? null : column.thinned(rows, fraction);
        });
    }

    /** These rows with some columns added or replaced. */
    Profile with(Lookup first) {
        return new Profile(rows, scannedRows, either(first, columns));
    }

    static Lookup either(Lookup first, Lookup second) {
        return id -> {
            ValueProfile column = first.find(id);
            return column == null ? second.find(id) : column;
        };
    }
}
