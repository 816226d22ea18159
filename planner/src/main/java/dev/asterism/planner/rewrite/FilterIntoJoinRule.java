package dev.asterism.planner.rewrite;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.rule.Rule;
import dev.asterism.planner.rule.RulePlanner;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parts the conditions on and above a join among its left input, its right input, the join, and what stays above. */
public final class FilterIntoJoinRule extends Rule<PlanNode> implements Rule.Required {
    public FilterIntoJoinRule() {
        super(PlanNode.class, FilteredJoin::matches);
    }

    @Override
    protected @Nullable PlanNode rewrite(PlanNode node, RulePlanner planner) {
        FilteredJoin filtered = FilteredJoin.of(node).merged();
        JoinNode join = filtered.join();
        Side left = new Side(join.left());
        Side right = new Side(join.right());
        List<Expression> onJoin = new ArrayList<>();
        for (Expression condition : join.conditions) {
            if (!(FilteredJoin.narrowsLeft(join) && left.take(condition))
                    && !(FilteredJoin.narrowsRight(join) && right.take(condition))) {
                onJoin.add(condition);
            }
        }
        List<Expression> above = new ArrayList<>();
        for (Expression condition : filtered.above()) {
            if (join.kind == JoinKind.FULL || !left.take(condition)) {
                above.add(condition);
            }
        }
        boolean tookInFilter = node instanceof FilterNode && above.isEmpty();
        return left.conditions.isEmpty() && right.conditions.isEmpty() && !tookInFilter
                ? null
                : FilterNode.of(join.with(left.filtered(), right.filtered(), onJoin), above);
    }

    private record Side(PlanNode plan, BitSet columns, Set<Expression> conditions) {
        Side(PlanNode plan) {
            this(plan, plan.outputIds(), new LinkedHashSet<>());
        }

        boolean take(Expression condition) {
            boolean fits =
                    !columns.isEmpty() && Columns.readsOnly(condition, columns) && !Evaluators.isVolatile(condition);
            if (fits) {
                conditions.add(condition);
            }
            return fits;
        }

        PlanNode filtered() {
            return FilterNode.of(plan, List.copyOf(conditions));
        }
    }
}
