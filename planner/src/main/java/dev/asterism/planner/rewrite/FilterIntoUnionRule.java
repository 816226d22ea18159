package dev.asterism.planner.rewrite;

import dev.asterism.executor.expression.Expression;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.UnionNode;
import dev.asterism.planner.rule.Rule;
import dev.asterism.planner.rule.RulePlanner;
import dev.asterism.planner.scalar.Conditions;
import java.util.ArrayList;
import java.util.List;

/** Moves a filter into each branch of a union. */
public final class FilterIntoUnionRule extends Rule<FilterNode> implements Rule.Required {
    public FilterIntoUnionRule() {
        super(FilterNode.class, filter -> filter.input() instanceof UnionNode && !filter.isVolatile());
    }

    @Override
    protected PlanNode rewrite(FilterNode filter, RulePlanner planner) {
        UnionNode union = (UnionNode) filter.input();
        List<Projection> branches = new ArrayList<>();
        for (Projection branch : union.branches()) {
            List<Expression> own =
                    Conditions.replace(filter.conditions, Columns.mapping(union.output(), branch.fields()));
            branches.add(branch.withPlan(FilterNode.of(branch.plan(), own)));
        }
        return new UnionNode(branches, union.output());
    }
}
