package dev.asterism.planner.rewrite;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.LogicalPlan;
import dev.asterism.planner.scalar.Nulls;
import java.util.BitSet;
import java.util.List;

/** An outer join need not pad rows that a condition above it would then drop. */
final class OuterJoinRule {
    private OuterJoinRule() {}

    static JoinNode apply(JoinNode join, List<Expression> above) {
        if (join.kind() != JoinKind.LEFT && join.kind() != JoinKind.FULL) {
            return join;
        }
        boolean padsRight = !rejects(above, join.right());
        boolean padsLeft = join.kind() == JoinKind.FULL && !rejects(above, join.left());
        if (padsLeft) {
            return padsRight ? join : new JoinNode(JoinKind.LEFT, join.right(), join.left(), join.conditions());
        }
        return new JoinNode(padsRight ? JoinKind.LEFT : JoinKind.INNER, join.left(), join.right(), join.conditions());
    }

    /** Applies the rule to the joins of an input of another join, which drops the rows that fail its conditions. */
    static LogicalPlan applyBelow(LogicalPlan input, List<Expression> conditions) {
        if (input instanceof FilterNode) {
            return input.mapInputs(child -> applyBelow(child, conditions));
        }
        if (conditions.isEmpty() || !(input instanceof JoinNode written)) {
            return input;
        }
        JoinNode join = apply(written, conditions);
        return switch (join.kind()) {
            case INNER -> join.mapInputs(child -> applyBelow(child, conditions));
            case LEFT, SEMI, ANTI -> join.with(applyBelow(join.left(), conditions), join.right(), join.conditions());
            default -> join;
        };
    }

    private static boolean rejects(List<Expression> conditions, LogicalPlan side) {
        BitSet columns = side.outputIds();
        return conditions.stream().anyMatch(condition -> Nulls.rejects(condition, columns));
    }
}
