package dev.asterism.planner.rule;

import dev.asterism.planner.limit.Watch;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.PlanNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.plan.hep.HepProgramBuilder;
import org.apache.calcite.plan.hep.HepRelVertex;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Calcite's heuristic planner, for one phase over one tree. It also tells a rule what lies above its node. */
public final class RulePlanner extends HepPlanner {
    private final Planning planning;
    private final BitSet needed;
    private final Map<RelNode, HepRelVertex> vertices = new HashMap<>();
    private final Map<PlanNode, BitSet> reads = new HashMap<>();
    private final Map<Rule<?>, Ascent> ascents = new HashMap<>();
    private boolean changed;

    private RulePlanner(HepProgram program, Planning planning, BitSet needed) {
        super(program);
        this.planning = planning;
        this.needed = needed;
        // Otherwise the whole graph is searched for garbage after each rewrite.
        setLargePlanMode(true);
    }

    /** A program in which each group of rules runs until none of them fires, and then the next group. */
    public static HepProgram program(List<List<Rule<?>>> groups) {
        // This order goes down from the root. The others start again after each rewrite, at the square of the cost.
        HepProgramBuilder builder = HepProgram.builder().addMatchOrder(HepMatchOrder.ARBITRARY);
        groups.forEach(rules -> builder.addRuleCollection(List.copyOf(rules)));
        return builder.build();
    }

    /** Rewrites a plan of which some columns are needed. If no rule fires, the result is that very plan. */
    public static PlanNode run(HepProgram program, PlanNode plan, BitSet needed, Planning planning) {
        RulePlanner planner = new RulePlanner(program, planning, needed);
        planner.setRoot(plan);
        planner.executeProgram(program);
        return planner.changed ? (PlanNode) planner.buildFinalPlan() : plan;
    }

    public Planning planning() {
        return planning;
    }

    /** The nodes above one that a rule was offered, nearest first. */
    public List<PlanNode> ancestors(PlanNode node) {
        List<PlanNode> ancestors = new ArrayList<>();
        List<HepRelVertex> parents = getVertexParents(Objects.requireNonNull(vertices.get(node)));
        while (!parents.isEmpty()) {
            ancestors.add((PlanNode) parents.get(0).getCurrentRel());
            parents = getVertexParents(parents.get(0));
        }
        return ancestors;
    }

    /** The ids of the columns that are read above a node, or are needed of the whole plan. */
    public BitSet readAbove(PlanNode node) {
        BitSet read = (BitSet) needed.clone();
        for (PlanNode ancestor : ancestors(node)) {
            read.or(reads.computeIfAbsent(ancestor, each -> Columns.ids(each.expressions())));
        }
        return read;
    }

    @Override
    public boolean isRuleExcluded(RelOptRule rule) {
        return planning.options.disabledRules().contains(rule.toString());
    }

    @Override
    public void checkCancel() {
        Watch.step();
    }

    @Override
    protected void notifyEquivalence(RelNode node, Object vertex, boolean physical) {
        vertices.put(node, (HepRelVertex) vertex);
    }

    @Override
    protected void notifyDiscard(RelNode node) {
        vertices.remove(node);
    }

    @Nullable
    PlanNode offer(Rule<?> rule, PlanNode node) {
        PlanNode result =
                rule.worksUpwards() ? ascents.computeIfAbsent(rule, Ascent::new).offer(node) : rule.tryOn(node, this);
        changed |= result != null;
        return result;
    }

    /** Holds a rule back at a node until it would change nothing below. Calcite comes back to the node in its next pass. */
    private final class Ascent {
        private final Rule<?> rule;
        private final Set<PlanNode> finished = new HashSet<>();
        private final Map<PlanNode, PlanNode> results = new HashMap<>();

        Ascent(Rule<?> rule) {
            this.rule = rule;
        }

        @Nullable
        PlanNode offer(PlanNode node) {
            return isFinished(node) ? null : results.get(node);
        }

        private boolean isFinished(PlanNode node) {
            if (finished.contains(node) || results.containsKey(node)) {
                return finished.contains(node);
            }
            for (PlanNode input : node.inputs()) {
                if (!isFinished(input)) {
                    return false;
                }
            }
            PlanNode result = rule.getOperand().matches(node) ? rule.tryOn(node, RulePlanner.this) : null;
            if (result != null) {
                results.put(node, result);
            }
            return result == null && finished.add(node);
        }
    }
}
