package dev.asterism.planner.bind;

import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.jspecify.annotations.Nullable;

/** {@code ORDER BY}, {@code OFFSET} and {@code LIMIT}, as written. */
record Ordering(
        List<OrderItem> keys,
        @Nullable SqlNode offset,
        @Nullable SqlNode limit) {
    static final Ordering NONE = new Ordering(List.of(), null, null);

    static Ordering of(SqlOrderBy written) {
        return new Ordering(written.orderList.stream().map(OrderItem::of).toList(), written.offset, written.fetch);
    }

    RelNode apply(Binding binding, RelNode input, List<RelFieldCollation> fields) {
        return binding.rels()
                .sort(
                        input,
                        fields,
                        ConstantBinder.rowCount(binding, offset, "OFFSET"),
                        ConstantBinder.rowCount(binding, limit, "LIMIT"));
    }
}
