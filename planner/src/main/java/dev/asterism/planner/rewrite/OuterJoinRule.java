package dev.asterism.planner.rewrite;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.rule.Rule;
import dev.asterism.planner.rule.RulePlanner;
import dev.asterism.planner.scalar.Nulls;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An outer join need not pad rows that a filter or another join above it would then drop. */
public final class OuterJoinRule extends Rule<PlanNode> {
    public OuterJoinRule() {
        super(PlanNode.class, FilteredJoin::matches);
    }

    @Override
    protected @Nullable PlanNode rewrite(PlanNode node, RulePlanner planner) {
        FilteredJoin filtered = FilteredJoin.of(node);
        JoinNode join = narrow(filtered.join(), filtered.above());
        PlanNode left = FilteredJoin.narrowsLeft(join) ? narrowWithin(join.left(), join.conditions) : join.left();
        PlanNode right = FilteredJoin.narrowsRight(join) ? narrowWithin(join.right(), join.conditions) : join.right();
        return join.equals(filtered.join()) && left.equals(join.left()) && right.equals(join.right())
                ? null
                : FilterNode.of(join.with(left, right, join.conditions), filtered.above());
    }

    private static JoinNode narrow(JoinNode join, List<Expression> above) {
        if (above.isEmpty() || (join.kind != JoinKind.LEFT && join.kind != JoinKind.FULL)) {
            return join;
        }
        boolean padsRight = !rejects(above, join.right());
        if (join.kind == JoinKind.FULL && !rejects(above, join.left())) {
            return padsRight ? join : new JoinNode(JoinKind.LEFT, join.right(), join.left(), join.conditions);
        }
        JoinKind kind = padsRight ? JoinKind.LEFT : JoinKind.INNER;
        return kind == join.kind ? join : new JoinNode(kind, join.left(), join.right(), join.conditions);
    }

    /** Narrows the joins of an input of another join, which drops the rows that fail its conditions. */
    private static PlanNode narrowWithin(PlanNode input, List<Expression> conditions) {
        if (input instanceof FilterNode) {
            return input.mapInputs(child -> narrowWithin(child, conditions));
        }
        if (conditions.isEmpty() || !(input instanceof JoinNode written)) {
            return input;
        }
        JoinNode join = narrow(written, conditions);
        return switch (join.kind) {
            case INNER -> join.mapInputs(child -> narrowWithin(child, conditions));
            case LEFT, SEMI, ANTI ->
                join.mapInputs(child -> child.equals(join.left()) ? narrowWithin(child, conditions) : child);
            case RIGHT, FULL, RIGHT_SEMI, RIGHT_ANTI, MARK, EXISTS -> join;
        };
    }

    private static boolean rejects(List<Expression> conditions, PlanNode side) {
        BitSet columns = side.outputIds();
        return conditions.stream().anyMatch(condition -> Nulls.rejects(condition, columns));
    }
}
