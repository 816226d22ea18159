package dev.asterism.planner.rewrite;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.rule.Planning;
import dev.asterism.planner.rule.Rule;
import dev.asterism.planner.rule.RulePlanner;
import dev.asterism.planner.scalar.Conditions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Beside an {@code OR} that cannot move down, adds what it implies about the columns that can: {@code a = 1 OR a = 2}
 * beside {@code (a = 1 AND b = 3) OR (a = 2 AND b = 4)}. The other rules then move that.
 */
public final class ImpliedConditionRule extends Rule<PlanNode> {
    public ImpliedConditionRule() {
        super(PlanNode.class, ImpliedConditionRule::hasAlternatives);
    }

    @Override
    protected @Nullable PlanNode rewrite(PlanNode node, RulePlanner planner) {
        Planning planning = planner.planning();
        if (!FilteredJoin.matches(node)) {
            List<Expression> more = extend(
                    node.expressions(),
                    List.of(FilterTransposeRule.ids(FilterTransposeRule.passing(node.input()))),
                    planning);
            return more.size() == node.expressions().size() ? null : new FilterNode(node.input(), more);
        }
        FilteredJoin filtered = FilteredJoin.of(node).merged();
        JoinNode join = filtered.join();
        BitSet none = new BitSet();
        BitSet left = join.left().outputIds();
        List<Expression> own = extend(
                join.conditions,
                List.of(
                        FilteredJoin.narrowsLeft(join) ? left : none,
                        FilteredJoin.narrowsRight(join) ? join.right().outputIds() : none),
                planning);
        List<Expression> above = extend(filtered.above(), List.of(join.kind == JoinKind.FULL ? none : left), planning);
        return own.size() == join.conditions.size()
                        && above.size() == filtered.above().size()
                ? null
                : FilterNode.of(join.on(own), above);
    }

    private static boolean hasAlternatives(PlanNode node) {
        return (FilteredJoin.matches(node)
                        || (node instanceof FilterNode filter && FilterTransposeRule.mayPass(filter)))
                && node.expressions().stream().anyMatch(Or.class::isInstance);
    }

    /** Each condition, followed by what it newly implies for each of the places to which it cannot move. */
    private static List<Expression> extend(List<Expression> conditions, List<BitSet> places, Planning planning) {
        List<Expression> extended = new ArrayList<>();
        for (Expression condition : conditions) {
            extended.add(condition);
            for (BitSet columns : places) {
                if (condition instanceof Or
                        && Columns.readsAny(condition, columns)
                        && !Columns.readsOnly(condition, columns)
                        && !Evaluators.isVolatile(condition)) {
                    Conditions.split(Conditions.implied(condition, columns)).stream()
                            .filter(planning::isNew)
                            .forEach(extended::add);
                }
            }
        }
        return extended;
    }
}
