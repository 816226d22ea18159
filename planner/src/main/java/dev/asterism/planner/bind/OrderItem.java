package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.AggregateCall;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** One key of {@code ORDER BY}. Unless it says otherwise, NULL is the largest value. */
record OrderItem(SqlNode expression, boolean descending, boolean nullsFirst) {
    static OrderItem of(SqlNode item) {
        boolean placesNulls = item.getKind() == SqlKind.NULLS_FIRST || item.getKind() == SqlKind.NULLS_LAST;
        SqlNode directed = placesNulls ? ((SqlCall) item).operand(0) : item;
        boolean descending = directed.getKind() == SqlKind.DESCENDING;
        SqlNode expression = descending ? ((SqlCall) directed).operand(0) : directed;
        return new OrderItem(expression, descending, placesNulls ? item.getKind() == SqlKind.NULLS_FIRST : descending);
    }

    AggregateCall.Ordering on(Expression value) {
        Coercions.requireOrder(value.type(), expression);
        return new AggregateCall.Ordering(value, descending, nullsFirst);
    }

    /** Keys, each on the field at its position. */
    static List<AggregateCall.Ordering> over(Map<Integer, OrderItem> keys, List<Expression> fields) {
        return keys.entrySet().stream()
                .map(key -> key.getValue().on(fields.get(key.getKey())))
                .toList();
    }
}
