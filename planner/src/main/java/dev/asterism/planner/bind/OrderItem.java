package dev.asterism.planner.bind;

import dev.asterism.planner.syntax.Problems;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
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
        if (expression.getKind() == SqlKind.AS) {
            throw Problems.syntax("syntax error: ORDER BY takes no alias", expression.getParserPosition());
        }
        return new OrderItem(expression, descending, placesNulls ? item.getKind() == SqlKind.NULLS_FIRST : descending);
    }

    /** Adds this as a key on a field, unless an earlier key has that field. */
    void addTo(List<RelFieldCollation> keys, int field) {
        if (keys.stream().noneMatch(key -> key.getFieldIndex() == field)) {
            keys.add(new RelFieldCollation(
                    field,
                    descending ? RelFieldCollation.Direction.DESCENDING : RelFieldCollation.Direction.ASCENDING,
                    nullsFirst ? RelFieldCollation.NullDirection.FIRST : RelFieldCollation.NullDirection.LAST));
        }
    }

    RexFieldCollation on(RexNode value) {
        return on(value, descending, nullsFirst);
    }

    static RexFieldCollation on(RexNode value, boolean descending, boolean nullsFirst) {
        SqlKind nulls = nullsFirst ? SqlKind.NULLS_FIRST : SqlKind.NULLS_LAST;
        return new RexFieldCollation(value, descending ? Set.of(SqlKind.DESCENDING, nulls) : Set.of(nulls));
    }
}
