package dev.asterism.planner.bind;

import dev.asterism.planner.logical.Projection;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.jspecify.annotations.Nullable;

/** {@code ORDER BY}, {@code OFFSET} and {@code LIMIT}, as written. */
record OrderClause(
        List<OrderItem> keys,
        @Nullable SqlNode offset,
        @Nullable SqlNode limit) {
    static final OrderClause NONE = new OrderClause(List.of(), null, null);

    static OrderClause of(SqlOrderBy written) {
        return new OrderClause(written.orderList.stream().map(OrderItem::of).toList(), written.offset, written.fetch);
    }

    Projection apply(Binding binding, Projection input, Map<Integer, OrderItem> fields) {
        return binding.plans()
                .sort(
                        input,
                        fields,
                        ConstantBinder.rowCount(binding, offset, "OFFSET"),
                        ConstantBinder.rowCount(binding, limit, "LIMIT"));
    }
}
