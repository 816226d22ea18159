package dev.asterism.planner.rewrite;

import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.LogicalPlan;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.UnionNode;
import dev.asterism.planner.logical.ValuesNode;
import java.util.List;

/** Removes the work above an input that has no rows, and joins to the row of a {@code SELECT} without {@code FROM}. */
public final class TrivialInputRule {
    private TrivialInputRule() {}

    public static LogicalPlan apply(LogicalPlan plan) {
        return Plans.rewriteUp(plan, TrivialInputRule::simplify);
    }

    private static LogicalPlan simplify(LogicalPlan plan) {
        if (plan instanceof JoinNode join) {
            return join(join);
        } else if (plan instanceof UnionNode union) {
            return union(union);
        } else if (plan instanceof AggregateNode aggregate && aggregate.hasGrandTotal()) {
            return plan;
        }
        return !plan.inputs().isEmpty() && ValuesNode.isEmpty(plan.inputs().get(0)) ? ValuesNode.emptyLike(plan) : plan;
    }

    private static LogicalPlan join(JoinNode join) {
        JoinKind kind = join.kind();
        boolean needsRight = kind == JoinKind.INNER || kind == JoinKind.SEMI;
        if ((kind != JoinKind.FULL && ValuesNode.isEmpty(join.left()))
                || (needsRight && ValuesNode.isEmpty(join.right()))) {
            return ValuesNode.emptyLike(join);
        } else if (kind == JoinKind.ANTI && ValuesNode.isEmpty(join.right())) {
            return join.left();
        } else if (needsRight && ValuesNode.isUnit(join.right())) {
            return FilterNode.of(join.left(), join.conditions());
        } else if (kind == JoinKind.INNER && ValuesNode.isUnit(join.left())) {
            return FilterNode.of(join.right(), join.conditions());
        }
        return join;
    }

    private static LogicalPlan union(UnionNode union) {
        List<Projection> branches = union.branches().stream()
                .filter(branch -> !ValuesNode.isEmpty(branch.plan()))
                .toList();
        return branches.isEmpty() ? ValuesNode.emptyLike(union) : new UnionNode(branches, union.output());
    }
}
