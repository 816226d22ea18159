package dev.asterism.executor.plan;

import dev.asterism.executor.expression.Expression;
import dev.asterism.storage.type.DataType;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate, by the name and the signature that the aggregate catalog resolved.
 *
 * @param filter rows for which it is not true are left out, and their arguments are not evaluated
 * @param order the order in which an order-sensitive function sees its rows
 */
public record AggregateCall(
        String function,
        List<Expression> arguments,
        boolean distinct,
        @Nullable Expression filter,
        List<Ordering> order,
        DataType type)
        implements Serializable {

    /** One key of {@code ORDER BY} inside a call. */
    public record Ordering(Expression value, boolean descending, boolean nullsFirst) implements Serializable {}
}
