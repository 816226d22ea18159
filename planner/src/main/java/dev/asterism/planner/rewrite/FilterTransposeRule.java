package dev.asterism.planner.rewrite;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.BarrierNode;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.ExpandNode;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.SortNode;
import dev.asterism.planner.logical.UnionNode;
import dev.asterism.planner.logical.WindowNode;
import dev.asterism.planner.rule.Rule;
import dev.asterism.planner.rule.RulePlanner;
import dev.asterism.planner.scalar.Conditions;
import dev.asterism.planner.scalar.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Moves conditions below a computation, an aggregate, a window, an expansion, a sort or a barrier, where that gives the same rows. */
public final class FilterTransposeRule extends Rule<FilterNode> implements Rule.Required {
    public FilterTransposeRule() {
        super(FilterNode.class, FilterTransposeRule::mayPass);
    }

    @Override
    protected @Nullable PlanNode rewrite(FilterNode filter, RulePlanner planner) {
        PlanNode node = filter.input();
        Map<Integer, Expression> passing = passing(node);
        BitSet ids = ids(passing);
        List<Expression> below = new ArrayList<>();
        List<Expression> above = new ArrayList<>();
        for (Expression condition : filter.conditions) {
            boolean held = node instanceof BarrierNode
                    && (Terms.failsOnSomeRows(condition)
                            || Plans.anyNode(node, FilterTransposeRule::computesWhatCanFail));
            boolean passes = !held
                    && Columns.readsOnly(condition, ids)
                    && (!BarrierNode.hidesRows(node) || HiddenRows.mayTest(condition, planner.planning()));
            (passes ? below : above).add(condition);
        }
        return below.isEmpty()
                ? null
                : FilterNode.of(
                        node.mapInputs(input -> FilterNode.of(input, Conditions.replace(below, passing))), above);
    }

    /** Whether a condition that moves below a node may take on an expression that can fail. */
    private static boolean computesWhatCanFail(PlanNode node) {
        List<Expression> computed = node instanceof AggregateNode aggregate
                ? Definition.values(aggregate.keys)
                : node instanceof ComputeNode || node instanceof UnionNode ? node.expressions() : List.of();
        return computed.stream().anyMatch(Terms::failsOnSomeRows);
    }

    static boolean mayPass(FilterNode filter) {
        PlanNode node = filter.input();
        return (node instanceof ComputeNode
                        || node instanceof WindowNode
                        || node instanceof ExpandNode
                        || node instanceof BarrierNode
                        || (node instanceof AggregateNode aggregate && !aggregate.hasGrandTotal())
                        || (node instanceof SortNode sort && !sort.dropsRows()))
                && !filter.isVolatile();
    }

    /** The columns on which a condition may move below a node, each with what it is there. */
    static Map<Integer, Expression> passing(PlanNode node) {
        List<Column> kept =
                node instanceof AggregateNode ? List.of() : node.input().output();
        Map<Integer, Expression> passing = Columns.mapping(kept, kept);
        if (node instanceof WindowNode window) {
            passing.values().retainAll(window.partition);
        }
        List<Definition<Expression>> defined = node instanceof AggregateNode aggregate
                ? aggregate.commonKeys()
                : node instanceof ComputeNode compute ? compute.computed : List.of();
        for (Definition<Expression> each : defined) {
            if (Terms.isCopyable(each.value())) {
                passing.put(each.column().channel(), each.value());
            }
        }
        return passing;
    }

    static BitSet ids(Map<Integer, Expression> passing) {
        BitSet ids = new BitSet();
        passing.keySet().forEach(ids::set);
        return ids;
    }
}
