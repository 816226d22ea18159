package dev.asterism.planner.rewrite;

import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.logical.SharedPlans;
import dev.asterism.planner.logical.SharedScanNode;
import dev.asterism.planner.logical.UnionNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds an aggregate that a query spells out more than once, and has it computed once, as a {@code WITH} query would be. */
public final class RepeatedAggregates {
    private final SharedPlans shared;
    private final ColumnIds ids;
    private final Map<PlanNode, Object> shapes = new HashMap<>();
    private final Map<Object, Integer> counts = new HashMap<>();
    private final Map<Object, Integer> planIds = new HashMap<>();

    private RepeatedAggregates(SharedPlans shared, ColumnIds ids) {
        this.shared = shared;
        this.ids = ids;
    }

    /** Takes a plan whose conditions have been pushed down, so that aggregates are alike only if they read the same rows. */
    public static PlanNode share(PlanNode plan, SharedPlans shared, ColumnIds ids) {
        Map<List<Integer>, List<PlanNode>> bySize = new HashMap<>();
        collect(plan, bySize);
        RepeatedAggregates repeated = new RepeatedAggregates(shared, ids);
        bySize.values().stream()
                .filter(alike -> alike.size() > 1)
                .flatMap(List::stream)
                .forEach(repeated::count);
        return repeated.counts.size() == repeated.shapes.size() ? plan : repeated.replace(plan);
    }

    /** Sorts the aggregates roughly, and returns the number of nodes. */
    private static int collect(PlanNode plan, Map<List<Integer>, List<PlanNode>> bySize) {
        int size = 1;
        for (PlanNode input : plan.inputs()) {
            size += collect(input, bySize);
        }
        if (plan instanceof AggregateNode groups) {
            bySize.computeIfAbsent(List.of(size, groups.keys.size(), groups.calls.size()), key -> new ArrayList<>())
                    .add(groups);
        }
        return size;
    }

    private void count(PlanNode aggregate) {
        if (!Plans.anyNode(aggregate, node -> details(node) == null || node.isVolatile())) {
            // A copy numbers its columns in the order of their nodes, so equal plans get equal ids.
            Object shape = shape(new ColumnIds().copy(Projection.of(aggregate)).plan());
            shapes.put(aggregate, shape);
            counts.merge(shape, 1, Integer::sum);
        }
    }

    private static Object shape(PlanNode plan) {
        return Arrays.asList(
                plan.getClass(),
                details(plan),
                plan.inputs().stream().map(RepeatedAggregates::shape).toList());
    }

    /** All that a node is, apart from its inputs; null for the kinds that are not compared. */
    private static @Nullable Object details(PlanNode node) {
        if (node instanceof ScanNode scan) {
            return List.of(scan.table.id(), scan.columns);
        } else if (node instanceof SharedScanNode scan) {
            return List.of(scan.planId, scan.columns);
        } else if (node instanceof JoinNode join) {
            return Arrays.asList(join.kind, join.conditions, join.mark);
        } else if (node instanceof AggregateNode groups) {
            return Arrays.asList(groups.keys, groups.calls, groups.groupingSets);
        }
        boolean plain = node instanceof FilterNode || node instanceof ComputeNode || node instanceof UnionNode;
        return plain ? List.of(node.expressions(), node.output()) : null;
    }

    private PlanNode replace(PlanNode plan) {
        Object shape = shapes.get(plan);
        if (shape == null || counts.getOrDefault(shape, 0) < 2) {
            return plan.mapInputs(this::replace);
        }
        int planId = planIds.computeIfAbsent(
                shape, first -> shared.add(ids.copy(Projection.of(plan)).plan()));
        List<Column> own = plan.output();
        List<Column> stored = shared.get(planId).output();
        return new SharedScanNode(
                plan.getCluster(),
                planId,
                IntStream.range(0, own.size())
                        .mapToObj(i -> new Definition<>(own.get(i), stored.get(i)))
                        .toList());
    }
}
