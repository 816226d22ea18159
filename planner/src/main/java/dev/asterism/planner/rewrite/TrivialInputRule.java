package dev.asterism.planner.rewrite;

import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.BarrierNode;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.ExpandNode;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.GateNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.RecursionNode;
import dev.asterism.planner.logical.SortNode;
import dev.asterism.planner.logical.UnionNode;
import dev.asterism.planner.logical.ValuesNode;
import dev.asterism.planner.logical.WindowNode;
import dev.asterism.planner.rule.Rule;
import dev.asterism.planner.rule.RulePlanner;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Removes the work above an input that has no rows, and joins to the row of a {@code SELECT} without {@code FROM}. */
public final class TrivialInputRule extends Rule<PlanNode> {
    public TrivialInputRule() {
        super(PlanNode.class, TrivialInputRule::readsValues);
    }

    @Override
    protected @Nullable PlanNode rewrite(PlanNode node, RulePlanner planner) {
        if (node instanceof JoinNode join) {
            return join(join);
        } else if (node instanceof UnionNode union) {
            return union(union);
        }
        boolean needsRows = node instanceof FilterNode
                || node instanceof ComputeNode
                || node instanceof WindowNode
                || node instanceof BarrierNode
                || node instanceof GateNode
                || node instanceof SortNode
                || node instanceof ExpandNode
                || node instanceof RecursionNode
                || (node instanceof AggregateNode aggregate && !aggregate.hasGrandTotal());
        return needsRows && ValuesNode.isEmpty(node.input()) ? ValuesNode.emptyLike(node) : null;
    }

    private static boolean readsValues(PlanNode node) {
        for (PlanNode input : node.inputs()) {
            if (ValuesNode.isEmpty(input) || (node instanceof JoinNode && ValuesNode.isUnit(input))) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable PlanNode join(JoinNode join) {
        JoinKind kind = join.kind;
        boolean needsRight = kind == JoinKind.INNER || kind == JoinKind.SEMI;
        if ((kind != JoinKind.FULL && ValuesNode.isEmpty(join.left()))
                || (needsRight && ValuesNode.isEmpty(join.right()))) {
            return ValuesNode.emptyLike(join);
        } else if (kind == JoinKind.ANTI && ValuesNode.isEmpty(join.right())) {
            return join.left();
        } else if (needsRight && ValuesNode.isUnit(join.right())) {
            return FilterNode.of(join.left(), join.conditions);
        } else if (kind == JoinKind.INNER && ValuesNode.isUnit(join.left())) {
            return FilterNode.of(join.right(), join.conditions);
        }
        return null;
    }

    private static PlanNode union(UnionNode union) {
        List<Projection> branches = union.branches().stream()
                .filter(branch -> !ValuesNode.isEmpty(branch.plan()))
                .toList();
        return branches.isEmpty() ? ValuesNode.emptyLike(union) : new UnionNode(branches, union.output());
    }
}
