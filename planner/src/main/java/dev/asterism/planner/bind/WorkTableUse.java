package dev.asterism.planner.bind;

import dev.asterism.planner.algebra.CommonTable;
import dev.asterism.planner.algebra.WorkTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Minus;
import org.jspecify.annotations.Nullable;

/** Checks that the step of a recursive query gives no rows once its work table is empty, as PostgreSQL does. */
final class WorkTableUse {
    private WorkTableUse() {}

    /** Where a step reads its work table though it must not; null if it reads it rightly. */
    static @Nullable String misuse(RelNode step, int tableId) {
        if (!reads(step, tableId)) {
            return "in a subquery of an expression";
        }
        RelNode rel = step;
        while (!(rel instanceof WorkTable)) {
            int side = 0;
            while (!reads(rel.getInput(side), tableId)) {
                side++;
            }
            JoinRelType join = rel instanceof Join plain
                    ? plain.getJoinType()
                    : rel instanceof Correlate lateral ? lateral.getJoinType() : JoinRelType.INNER;
            if (side == 0 ? join.generatesNullsOnLeft() : join.generatesNullsOnRight()) {
                return "on the optional side of an outer join";
            }
            if (rel instanceof Aggregate aggregate
                    && !aggregate.getAggCallList().isEmpty()) {
                return "under an aggregate";
            }
            if (rel instanceof Minus && side > 0) {
                return "on the right of EXCEPT";
            }
            rel = rel.getInput(side);
        }
        return null;
    }

    private static boolean reads(RelNode rel, int tableId) {
        return rel instanceof WorkTable table
                ? table.tableId() == tableId
                : !(rel instanceof CommonTable) && rel.getInputs().stream().anyMatch(input -> reads(input, tableId));
    }
}
