package dev.asterism.calcite;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.volcano.RelSubset;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.convert.ConverterRule;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.rules.SubstitutionRule;
import org.jspecify.annotations.Nullable;

/**
 * Pushes a join or a filter down for good, with all below it, and takes it out of Calcite's search. Calcite would otherwise
 * try every order of the joins, which takes seconds for five tables, only for Asterism to order them again. And by its
 * guesses alone, it might fetch a product and test the join's conditions itself. As a substitution, this rule runs first.
 */
final class SettleRule extends ConverterRule implements SubstitutionRule {
    private final PushDownRules rules;

    SettleRule(Class<? extends RelNode> operand, AsterismConvention convention, PushDownRules rules) {
        super(Config.INSTANCE.withConversion(
                operand, Convention.NONE, convention, "AsterismSettle" + operand.getSimpleName()));
        this.rules = rules;
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
        RelOptPlanner planner = call.getPlanner();
        RelNode top = call.rel(0);
        List<RelNode> nodes = unpushed(top);
        if (nodes == null || !canPush(nodes.subList(0, nodes.size() - 1))) {
            return;
        }
        RelNode pushed = convert(top);
        if (pushed == null || (hasProduct(nodes) && mayJoinInCalcite(planner.getRoot()))) {
            return;
        }
        // The node is left with no other plan, so this one must be complete. A substitution may not pass it to
        // transformTo.
        for (RelNode node : nodes) {
            planner.ensureRegistered(node.equals(top) ? pushed : Objects.requireNonNull(rules.pushWhole(node)), node);
        }
        planner.prune(top);
    }

    @Override
    public @Nullable RelNode convert(RelNode node) {
        return node instanceof LogicalFilter filter ? rules.filter(filter) : rules.pushWhole(node);
    }

    private boolean canPush(@Nullable List<RelNode> nodes) {
        return nodes != null && nodes.stream().allMatch(node -> rules.pushWhole(node) != null);
    }

    private static boolean hasProduct(List<RelNode> nodes) {
        return nodes.stream()
                .anyMatch(node -> node instanceof Join join && !PushDownRules.hasKeys(join, join.getCondition()));
    }

    /** Whether Calcite may still find keys for a join that has none, or a better partner for one of its tables. */
    private boolean mayJoinInCalcite(@Nullable RelNode root) {
        List<RelNode> nodes = root == null ? null : unpushed(root);
        return nodes == null
                || nodes.stream()
                        .anyMatch(node -> node instanceof Join ? !canPush(unpushed(node)) : keepsJoinCondition(node));
    }

    /** A term that stays in Calcite and reads two columns may be the key of a join below it. */
    private boolean keepsJoinCondition(RelNode node) {
        if (!(node instanceof Filter filter)) {
            return false;
        }
        List<RelNode> below = unpushed(filter);
        return (below == null || hasProduct(below))
                && RelOptUtil.conjunctions(filter.getCondition()).stream()
                        .anyMatch(term -> RelOptUtil.InputFinder.bits(term).cardinality() > 1
                                && Scalars.onTrial(filter).write(term).isEmpty());
    }

    /** The nodes of a tree, inputs first, without the parts that already have a plan in Asterism. Null if no tree is found. */
    private @Nullable List<RelNode> unpushed(RelNode top) {
        List<RelNode> nodes = new ArrayList<>();
        return collect(top, new HashSet<>(), nodes) ? nodes : null;
    }

    /** An input is a set of equivalent nodes. Some of them may read that same set, so the first that does not is taken. */
    private boolean collect(RelNode node, Set<RelNode> above, List<RelNode> nodes) {
        if (!(node instanceof RelSubset candidates)) {
            return node.getInputs().stream().allMatch(input -> collect(input, above, nodes)) && nodes.add(node);
        }
        RelSubset pushed = (RelSubset) rules.inside(candidates);
        if (pushed.getBest() != null) {
            return true;
        }
        above.add(pushed);
        boolean found = Stream.concat(Stream.ofNullable(candidates.getOriginal()), candidates.getRelList().stream())
                .filter(candidate ->
                        candidate.getInputs().stream().map(rules::inside).noneMatch(above::contains))
                .findFirst()
                .map(candidate -> collect(candidate, above, nodes))
                .orElse(false);
        above.remove(pushed);
        return found;
    }
}
