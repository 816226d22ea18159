package dev.asterism.planner.rewrite;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.ValuesNode;
import dev.asterism.planner.rule.Rule;
import dev.asterism.planner.rule.RulePlanner;
import dev.asterism.planner.scalar.Terms;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes one filter of two, with the lower one's conditions first. Volatile conditions get a filter of their own on top,
 * so that the others can move down without them. A filter that is false becomes no rows.
 */
public final class FilterMergeRule extends Rule<FilterNode> implements Rule.Required {
    public FilterMergeRule() {
        super(
                FilterNode.class,
                filter -> filter.input() instanceof FilterNode
                        || filter.conditions.contains(Terms.FALSE)
                        || filter.isVolatile());
    }

    @Override
    protected @Nullable PlanNode rewrite(FilterNode filter, RulePlanner planner) {
        if (filter.conditions.contains(Terms.FALSE)) {
            return ValuesNode.emptyLike(filter);
        }
        PlanNode below = filter.input() instanceof FilterNode lower ? lower.input() : filter.input();
        List<Expression> earlier = filter.input() instanceof FilterNode lower ? lower.conditions : List.of();
        Set<Expression> moving = new LinkedHashSet<>();
        List<Expression> staying = new ArrayList<>();
        for (Expression condition : Columns.concat(earlier, filter.conditions)) {
            (Evaluators.isVolatile(condition) ? staying : moving).add(condition);
        }
        return staying.equals(filter.conditions)
                ? null
                : FilterNode.of(FilterNode.of(below, List.copyOf(moving)), staying);
    }
}
