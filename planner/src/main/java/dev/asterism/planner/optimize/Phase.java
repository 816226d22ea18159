package dev.asterism.planner.optimize;

import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.lookup.IndexLookupRule;
import dev.asterism.planner.lookup.LookupJoinRule;
import dev.asterism.planner.order.GroupReductionRule;
import dev.asterism.planner.order.PivotRule;
import dev.asterism.planner.rewrite.DeterminedGroupsRule;
import dev.asterism.planner.rewrite.DistinctRowsRule;
import dev.asterism.planner.rewrite.FilterIntoJoinRule;
import dev.asterism.planner.rewrite.FilterIntoUnionRule;
import dev.asterism.planner.rewrite.FilterMergeRule;
import dev.asterism.planner.rewrite.FilterTransposeRule;
import dev.asterism.planner.rewrite.ImpliedConditionRule;
import dev.asterism.planner.rewrite.JoinRemovalRule;
import dev.asterism.planner.rewrite.MarkJoinRule;
import dev.asterism.planner.rewrite.OuterJoinRule;
import dev.asterism.planner.rewrite.RollupRule;
import dev.asterism.planner.rewrite.TransitiveConditionRule;
import dev.asterism.planner.rewrite.TrivialInputRule;
import dev.asterism.planner.rule.Planning;
import dev.asterism.planner.rule.Rule;
import dev.asterism.planner.rule.RulePlanner;
import dev.asterism.planner.star.StarJoinRule;
import java.util.BitSet;
import java.util.List;
import org.apache.calcite.plan.hep.HepProgram;

/** The phases of rules. Within a phase, each group runs until none of its rules fires, and then the next. */
enum Phase {
    /** Brings each condition to the lowest node that has its columns, and draws conclusions on the way. */
    CONDITIONS(List.of(List.of(
            new FilterMergeRule(),
            new TrivialInputRule(),
            new MarkJoinRule(),
            new OuterJoinRule(),
            new ImpliedConditionRule(),
            new FilterIntoJoinRule(),
            new TransitiveConditionRule(),
            new FilterIntoUnionRule(),
            new FilterTransposeRule()))),

    /** Removes the joins that enforced keys make needless. */
    JOIN_REMOVAL(List.of(List.of(new JoinRemovalRule()))),

    /** Answers aggregates from rollups. What it makes goes through the two phases above again. */
    ROLLUPS(List.of(List.of(new RollupRule()))),

    /** Groups by fewer columns, or not at all. */
    GROUP_KEYS(List.of(List.of(new DistinctRowsRule(), new DeterminedGroupsRule()))),

    /** Groups fewer rows, or does less for each. It adds joins, so it runs before they are ordered. */
    GROUP_ROWS(List.of(List.of(new GroupReductionRule()), List.of(new PivotRule()))),

    /** Chooses how tables are read and ordered joins are run. Stars are made of the joins that lookups leave. */
    ACCESS(List.of(List.of(new IndexLookupRule()), List.of(new LookupJoinRule()), List.of(new StarJoinRule())));

    @SuppressWarnings("ImmutableEnumChecker") // Neither changes once it is built.
    private final List<Rule<?>> rules;

    @SuppressWarnings("ImmutableEnumChecker")
    private final HepProgram program;

    Phase(List<List<Rule<?>>> groups) {
        this.rules = groups.stream().flatMap(List::stream).toList();
        this.program = RulePlanner.program(groups);
    }

    List<Rule<?>> rules() {
        return rules;
    }

    /** If no rule fires, the result is that very plan. If none even matches a node, Calcite builds no graph. */
    PlanNode run(PlanNode plan, BitSet needed, Planning planning) {
        return Plans.anyNode(plan, this::matches) ? RulePlanner.run(program, plan, needed, planning) : plan;
    }

    private boolean matches(PlanNode node) {
        for (Rule<?> rule : rules) {
            if (rule.getOperand().matches(node)) {
                return true;
            }
        }
        return false;
    }
}
