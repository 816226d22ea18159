package dev.asterism.planner.rewrite;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.LogicalPlan;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.SeriesNode;
import dev.asterism.planner.logical.SortNode;
import dev.asterism.planner.logical.UnionNode;
import dev.asterism.planner.logical.ValuesNode;
import dev.asterism.planner.logical.WindowNode;
import dev.asterism.planner.scalar.Conditions;
import dev.asterism.planner.scalar.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Moves each condition down to the lowest node that has its columns. A volatile one stays where it was written. */
public final class FilterPushDownRule {
    private final boolean infer;

    /** With {@code infer}, it also adds the conditions that follow from those written, and narrows kinds of joins. */
    public FilterPushDownRule(boolean infer) {
        this.infer = infer;
    }

    /** The plan with further conditions on its output, none of them volatile. */
    public LogicalPlan apply(LogicalPlan plan, List<Expression> conditions) {
        if (conditions.contains(Terms.FALSE)) {
            return ValuesNode.emptyLike(plan);
        } else if (plan instanceof FilterNode filter) {
            Map<Boolean, List<Expression>> byVolatility =
                    filter.conditions().stream().collect(Collectors.partitioningBy(Evaluators::isVolatile));
            List<Expression> moving = merge(byVolatility.getOrDefault(false, List.of()), conditions);
            return FilterNode.of(apply(filter.input(), moving), byVolatility.getOrDefault(true, List.of()));
        } else if (plan instanceof JoinNode join) {
            return new JoinFilterPushDown(this, infer).apply(join, conditions);
        } else if (plan instanceof UnionNode union) {
            return union(union, conditions);
        } else if (plan instanceof ComputeNode compute) {
            Map<Integer, Expression> passing = passedThrough(compute.input());
            compute.computed().forEach(each -> addCopyable(each, passing));
            return through(plan, conditions, passing);
        } else if (plan instanceof AggregateNode aggregate && !aggregate.hasGrandTotal()) {
            Map<Integer, Expression> passing = new HashMap<>();
            aggregate.commonKeys().forEach(key -> addCopyable(key, passing));
            return through(plan, conditions, passing);
        } else if (plan instanceof WindowNode window) {
            Map<Integer, Expression> passing = passedThrough(window.input());
            passing.values().retainAll(window.partition());
            return through(plan, conditions, passing);
        } else if (plan instanceof SeriesNode || (plan instanceof SortNode sort && !sort.dropsRows())) {
            return through(plan, conditions, passedThrough(plan.inputs().get(0)));
        }
        return FilterNode.of(plan.mapInputs(input -> apply(input, List.of())), conditions);
    }

    /** The first conditions, then those of the second that are new. */
    static List<Expression> merge(List<Expression> first, List<Expression> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }

    private LogicalPlan union(UnionNode union, List<Expression> conditions) {
        List<Projection> branches = new ArrayList<>();
        for (Projection branch : union.branches()) {
            List<Expression> own = rewrite(conditions, Columns.mapping(union.output(), branch.fields()));
            branches.add(branch.withPlan(apply(branch.plan(), own)));
        }
        return new UnionNode(branches, union.output());
    }

    /** Pushes below a node with one input the conditions on columns that are known there as these expressions. */
    private LogicalPlan through(LogicalPlan plan, List<Expression> conditions, Map<Integer, Expression> passing) {
        BitSet passingIds = new BitSet();
        passing.keySet().forEach(passingIds::set);
        List<Expression> below = new ArrayList<>();
        List<Expression> above = new ArrayList<>();
        for (Expression condition : conditions) {
            if (Columns.readsOnly(condition, passingIds)) {
                below.add(condition);
            } else {
                above.add(condition);
                if (infer) {
                    below.add(Conditions.implied(condition, passingIds));
                }
            }
        }
        return FilterNode.of(plan.mapInputs(input -> apply(input, rewrite(below, passing))), above);
    }

    private static List<Expression> rewrite(List<Expression> conditions, Map<Integer, Expression> replacements) {
        return Conditions.simplify(conditions.stream()
                .map(each -> Columns.replace(each, replacements))
                .toList());
    }

    private static Map<Integer, Expression> passedThrough(LogicalPlan input) {
        List<Column> columns = input.output();
        return Columns.mapping(columns, columns);
    }

    private static void addCopyable(Definition<Expression> definition, Map<Integer, Expression> passing) {
        if (Terms.isCopyable(definition.value())) {
            passing.put(definition.column().channel(), definition.value());
        }
    }
}
