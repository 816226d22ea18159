package dev.asterism.executor.plan;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.storage.type.DataType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * Groups and their aggregates. The output is the keys, then the calls; then, only when there are grouping sets, an
 * {@code INTEGER} with the position of each row's set.
 *
 * @param groupingSets positions in {@code keys}, and a set may repeat; empty to group by all the keys
 */
public record Aggregation(List<Expression> keys, List<List<Integer>> groupingSets, List<AggregateCall> calls)
        implements Serializable {
    public List<DataType> types() {
        List<DataType> types = new ArrayList<>(Expressions.types(keys));
        calls.forEach(call -> types.add(call.type()));
        if (!groupingSets.isEmpty()) {
            types.add(DataType.INTEGER);
        }
        return types;
    }
}
