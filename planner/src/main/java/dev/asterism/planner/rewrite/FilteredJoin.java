package dev.asterism.planner.rewrite;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import java.util.List;
import java.util.stream.Stream;

/** A join, with the conditions of the filter directly above it if there is one that may move. */
record FilteredJoin(JoinNode join, List<Expression> above) {
    static boolean matches(PlanNode node) {
        return node instanceof JoinNode
                || (node instanceof FilterNode filter && filter.input() instanceof JoinNode && !filter.isVolatile());
    }

    static FilteredJoin of(PlanNode node) {
        return node instanceof FilterNode filter
                ? new FilteredJoin((JoinNode) filter.input(), filter.conditions)
                : new FilteredJoin((JoinNode) node, List.of());
    }

    /** Whether the left side may lose the rows that match nothing. */
    static boolean narrowsLeft(JoinNode join) {
        return join.kind == JoinKind.INNER || join.kind == JoinKind.SEMI;
    }

    /** The right side may, unless the join keeps those rows or tells unknown from false. */
    static boolean narrowsRight(JoinNode join) {
        return join.kind != JoinKind.FULL && join.kind != JoinKind.MARK;
    }

    /** The same rows, with the conditions above an inner join after its own. */
    FilteredJoin merged() {
        return join.kind == JoinKind.INNER && !above.isEmpty()
                ? new FilteredJoin(
                        join.on(Stream.concat(join.conditions.stream(), above.stream())
                                .distinct()
                                .toList()),
                        List.of())
                : this;
    }
}
