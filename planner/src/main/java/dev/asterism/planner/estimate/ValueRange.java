package dev.asterism.planner.estimate;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.snapshot.ColumnStatistics;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Constant bounds on a stored column, and what they leave of it for given parameters. It holds no data, so a cached plan
 * may keep it.
 *
 * @param minimum where the column's least value lies on the line of numbers; NaN if that is unknown
 */
public record ValueRange(@Nullable Expression low, @Nullable Expression high, double minimum, double maximum) {
    /** The first lower and upper bound that some conditions put on a column; null if they put none. */
    public static @Nullable ValueRange of(
            Column column, List<Expression> conditions, Supplier<ColumnStatistics> statistics) {
        Expression low = null;
        Expression high = null;
        for (Expression condition : conditions) {
            if (condition instanceof Comparison comparison
                    && comparison.left().equals(column)
                    && Terms.isConstant(comparison.right())) {
                switch (comparison.relation()) {
                    case GREATER, GREATER_OR_EQUAL -> low = low == null ? comparison.right() : low;
                    case LESS, LESS_OR_EQUAL -> high = high == null ? comparison.right() : high;
                    default -> {}
                }
            }
        }
        if (low == null && high == null) {
            return null;
        }
        ColumnStatistics values = statistics.get();
        return new ValueRange(
                low, high, ValueProfile.position(values.minimum()), ValueProfile.position(values.maximum()));
    }

    /** Whether other parameters or another time may give another {@link #share}. */
    public boolean varies() {
        return minimum < maximum
                && ((low != null && Evaluators.dependsOnContext(low))
                        || (high != null && Evaluators.dependsOnContext(high)));
    }

    /** The share of the rows that lie within the bounds, if values are spread evenly; NaN if that is unknown. */
    public double share(List<@Nullable Object> parameters) {
        double from = low == null ? minimum : Math.max(minimum, position(low, parameters));
        double to = high == null ? maximum : Math.min(maximum, position(high, parameters));
        return Math.max(0, (to - from) / (maximum - minimum));
    }

    static double position(Expression constant, List<@Nullable Object> parameters) {
        if (constant instanceof Expression.Parameter parameter) {
            return ValueProfile.position(parameters.get(parameter.index()));
        }
        try {
            EvaluationContext guess =
                    new EvaluationContext(parameters, ZoneOffset.UTC, Instant.now(), "", "", () -> {});
            return ValueProfile.position(Evaluators.constant(constant, guess));
        } catch (AsterismException failure) {
            // The run raises this again, if a row ever reaches it.
            return Double.NaN;
        }
    }
}
