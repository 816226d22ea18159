package dev.asterism.executor.stream;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.RowWindow;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/** {@code OFFSET} and {@code LIMIT} with their values. No limit is {@link Long#MAX_VALUE}. */
public record RowRange(long offset, long limit) {
    public static RowRange bind(RowWindow rows, EvaluationContext context) {
        return new RowRange(
                count(rows.offset(), 0, context, SqlState.INVALID_OFFSET, "OFFSET"),
                count(rows.limit(), Long.MAX_VALUE, context, SqlState.INVALID_LIMIT, "LIMIT"));
    }

    private static long count(
            @Nullable Expression expression, long absent, EvaluationContext context, SqlState state, String clause) {
        Long value = expression == null ? null : (Long) Evaluators.constant(expression, context);
        if (value != null && value < 0) {
            throw new AsterismException(state, clause + " must not be negative");
        }
        return value == null ? absent : value;
    }
}
