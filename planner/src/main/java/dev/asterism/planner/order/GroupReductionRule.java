package dev.asterism.planner.order;

import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinCondition;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.lookup.IndexLookupRule;
import dev.asterism.planner.rewrite.ColumnTrimmer;
import dev.asterism.planner.rule.Planning;
import dev.asterism.planner.rule.Rule;
import dev.asterism.planner.rule.RulePlanner;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an aggregation from making the groups that the join above it will not match. Where the other side's keys come
 * from a small, selective input, a copy of that input is semi-joined to the rows before they are grouped.
 */
public final class GroupReductionRule extends Rule<JoinNode> {
    /** The copy may read this share of the rows that the aggregation reads. */
    private static final double LARGEST_COPY = 0.25;

    /** It must be expected to leave no more than this share of them. */
    private static final double MOST_KEPT = 0.3;

    /** The groups' key and the other side's. Each such pair is considered once. */
    private record Reduction(Column key, Column otherKey) {}

    public GroupReductionRule() {
        super(
                JoinNode.class,
                join -> join.kind != JoinKind.FULL
                        && join.kind != JoinKind.MARK
                        && (isGrouped(join.left()) || isGrouped(join.right())));
    }

    @Override
    protected boolean worksUpwards() {
        return true;
    }

    @Override
    protected @Nullable PlanNode rewrite(JoinNode join, RulePlanner planner) {
        PlanNode left = join.left();
        PlanNode right = join.right();
        for (JoinCondition.Key key : join.split().keys()) {
            if (!key.nullsMatch() && key.left() instanceof Column first && key.right() instanceof Column second) {
                right = reduce(right, second, join.left(), first, planner.planning());
                if (join.kind == JoinKind.INNER) {
                    left = reduce(left, first, join.right(), second, planner.planning());
                }
            }
        }
        return left.equals(join.left()) && right.equals(join.right()) ? null : join.with(left, right, join.conditions);
    }

    private static boolean isGrouped(PlanNode plan) {
        return plan instanceof AggregateNode
                || ((plan instanceof FilterNode || plan instanceof ComputeNode) && isGrouped(plan.input()));
    }

    private static PlanNode reduce(PlanNode groups, Column key, PlanNode other, Column otherKey, Planning planning) {
        if (groups instanceof FilterNode || groups instanceof ComputeNode) {
            return groups.mapInputs(input -> reduce(input, key, other, otherKey, planning));
        }
        if (!(groups instanceof AggregateNode aggregate)
                || !(Definition.byId(aggregate.commonKeys()).get(key.channel()) instanceof Column grouped)
                || !planning.isNew(new Reduction(key, otherKey))) {
            return groups;
        }
        PlanNode rows = aggregate.input();
        PlanNode source = smallSource(other, otherKey, rowsRead(rows, planning) * LARGEST_COPY, planning);
        if (source == null) {
            return groups;
        }
        Projection keys = planning.ids.copy(new Projection(source, List.of(otherKey)));
        PlanNode reduced = new JoinNode(
                JoinKind.SEMI,
                rows,
                ColumnTrimmer.trim(keys.plan(), Columns.ids(keys.fields())),
                List.of(new Comparison(Relation.EQUAL, grouped, keys.fields().get(0))));
        return planning.estimator.of(reduced).rows()
                        <= planning.estimator.of(rows).rows() * MOST_KEPT
                ? aggregate.with(reduced, aggregate.calls)
                : groups;
    }

    /** The largest part of a plan that has all the values of a column, and is cheap and safe to run again. */
    private static @Nullable PlanNode smallSource(PlanNode plan, Column column, double mostRows, Planning planning) {
        if (!Plans.anyNode(plan, node -> !isRepeatable(node)) && rowsRead(plan, planning) <= mostRows) {
            return plan;
        }
        for (PlanNode input : plan.inputs()) {
            if (input.outputIds().get(column.channel())) {
                return smallSource(input, column, mostRows, planning);
            }
        }
        return null;
    }

    private static boolean isRepeatable(PlanNode node) {
        return (node instanceof ScanNode || node instanceof FilterNode || node instanceof JoinNode)
                && !node.isVolatile();
    }

    private static double rowsRead(PlanNode plan, Planning planning) {
        return plan.inputs().isEmpty() || IndexLookupRule.isFoundByIndex(plan, planning)
                ? planning.estimator.of(plan).rows()
                : plan.inputs().stream()
                        .mapToDouble(input -> rowsRead(input, planning))
                        .sum();
    }
}
