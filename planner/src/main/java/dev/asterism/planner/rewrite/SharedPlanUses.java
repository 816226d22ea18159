package dev.asterism.planner.rewrite;

import dev.asterism.executor.expression.Expression;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.RecursionNode;
import dev.asterism.planner.logical.SharedScanNode;
import dev.asterism.planner.scalar.Conditions;
import dev.asterism.planner.scalar.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the readers of each shared plan want of it, so that it computes no other column and few other rows. */
public final class SharedPlanUses {
    private final Map<Integer, BitSet> columns = new HashMap<>();
    private final Set<Integer> repeated = new HashSet<>();
    private final Map<Integer, List<Expression>> filters = new HashMap<>();

    /** Notes the uses in a plan that has been trimmed and has had its filters pushed down. */
    public void addReader(PlanNode plan) {
        if (plan instanceof SharedScanNode scan) {
            add(scan, Terms.TRUE);
        } else if (plan instanceof FilterNode filter && filter.input() instanceof SharedScanNode scan) {
            add(scan, Conditions.implied(Terms.and(filter.conditions), scan.outputIds()));
        } else {
            plan.inputs().forEach(this::addReader);
            if (plan instanceof RecursionNode recursion) {
                markRepeated(recursion.step().plan());
            }
        }
    }

    private void markRepeated(PlanNode step) {
        if (step instanceof SharedScanNode scan) {
            repeated.add(scan.planId);
        }
        step.inputs().forEach(this::markRepeated);
    }

    private void add(SharedScanNode scan, Expression filter) {
        if (isRead(scan.planId)) {
            repeated.add(scan.planId);
        }
        columns.computeIfAbsent(scan.planId, id -> new BitSet()).or(Columns.ids(Definition.values(scan.columns)));
        filters.computeIfAbsent(scan.planId, id -> new ArrayList<>())
                .add(Columns.replace(filter, Definition.byId(scan.columns)));
    }

    public boolean isRead(int id) {
        return columns.containsKey(id);
    }

    /** Whether the rows are read more than once: by several readers, or in each round of a recursion. */
    public boolean isRepeated(int id) {
        return repeated.contains(id);
    }

    public BitSet columns(int id) {
        return columns.getOrDefault(id, new BitSet());
    }

    /** Conditions that hold for every row that some reader keeps. */
    public List<Expression> conditions(int id) {
        return Conditions.simplify(List.of(Terms.or(filters.getOrDefault(id, List.of()))));
    }
}
