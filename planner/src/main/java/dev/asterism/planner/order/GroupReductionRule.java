package dev.asterism.planner.order;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.estimate.Estimator;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinCondition;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.LogicalPlan;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.rewrite.ColumnTrimRule;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an aggregation from making the groups that the join above it will not match. Where the other side's keys come
 * from a small, selective input, a copy of that input is semi-joined to the rows before they are grouped.
 */
public final class GroupReductionRule {
    /** The copy may read this share of the rows that the aggregation reads. */
    private static final double LARGEST_COPY = 0.25;
    /** It must be expected to leave no more than this share of them. */
    private static final double MOST_KEPT = 0.3;

    private final Estimator estimator;
    private final ColumnIds ids;
    private final Predicate<LogicalPlan> isFoundByIndex;

    /** The predicate tells which filtered tables will be read through an index. */
    public GroupReductionRule(Estimator estimator, ColumnIds ids, Predicate<LogicalPlan> isFoundByIndex) {
        this.isFoundByIndex = isFoundByIndex;
        this.estimator = estimator;
        this.ids = ids;
    }

    public LogicalPlan apply(LogicalPlan plan) {
        if (!Plans.anyNode(
                plan, node -> node instanceof JoinNode join && Plans.anyNode(join, AggregateNode.class::isInstance))) {
            return plan;
        }
        return Plans.rewriteUp(plan, node -> node instanceof JoinNode join ? reduce(join) : node);
    }

    private LogicalPlan reduce(JoinNode join) {
        if (join.kind() == JoinKind.FULL || join.kind() == JoinKind.MARK) {
            return join;
        }
        LogicalPlan left = join.left();
        LogicalPlan right = join.right();
        for (JoinCondition.Key key : join.split().keys()) {
            if (!key.nullsMatch() && key.left() instanceof Column first && key.right() instanceof Column second) {
                right = reduce(right, second, join.left(), first);
                if (join.kind() == JoinKind.INNER) {
                    left = reduce(left, first, join.right(), second);
                }
            }
        }
        return join.with(left, right, join.conditions());
    }

    private LogicalPlan reduce(LogicalPlan groups, Column key, LogicalPlan other, Column otherKey) {
        if (groups instanceof FilterNode || groups instanceof ComputeNode) {
            return groups.mapInputs(input -> reduce(input, key, other, otherKey));
        }
        if (!(groups instanceof AggregateNode aggregate)
                || !(Definition.byId(aggregate.commonKeys()).get(key.channel()) instanceof Column grouped)) {
            return groups;
        }
        LogicalPlan rows = aggregate.input();
        LogicalPlan source = smallSource(other, otherKey, rowsRead(rows) * LARGEST_COPY);
        if (source == null) {
            return groups;
        }
        Projection keys = ids.copy(new Projection(source, List.of(otherKey)));
        LogicalPlan reduced = new JoinNode(
                JoinKind.SEMI,
                rows,
                ColumnTrimRule.COLUMNS_ONLY.apply(keys.plan(), Columns.ids(keys.fields())),
                List.of(new Comparison(Relation.EQUAL, grouped, keys.fields().get(0))));
        return estimator.of(reduced).rows() <= estimator.of(rows).rows() * MOST_KEPT
                ? aggregate.with(reduced, aggregate.calls())
                : groups;
    }

    /** The largest part of a plan that has all the values of a column, and is cheap and safe to run again. */
    private @Nullable LogicalPlan smallSource(LogicalPlan plan, Column column, double mostRows) {
        if (!Plans.anyNode(plan, node -> !isRepeatable(node)) && rowsRead(plan) <= mostRows) {
            return plan;
        }
        for (LogicalPlan input : plan.inputs()) {
            if (input.outputIds().get(column.channel())) {
                return smallSource(input, column, mostRows);
            }
        }
        return null;
    }

    private static boolean isRepeatable(LogicalPlan node) {
        return (node instanceof ScanNode || node instanceof FilterNode || node instanceof JoinNode)
                && node.expressions().stream().noneMatch(Evaluators::isVolatile);
    }

    private double rowsRead(LogicalPlan plan) {
        return plan.inputs().isEmpty() || isFoundByIndex.test(plan)
                ? estimator.of(plan).rows()
                : plan.inputs().stream().mapToDouble(this::rowsRead).sum();
    }
}
