package dev.asterism.planner.lookup;

import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.LookupNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.rule.Planning;
import dev.asterism.planner.rule.Rule;
import dev.asterism.planner.rule.RulePlanner;
import dev.asterism.planner.syntax.Hints;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a filtered table through an index, where that is cheaper than a scan or a hint asks for it. */
public final class IndexLookupRule extends Rule<FilterNode> implements Rule.Required {
    public IndexLookupRule() {
        super(FilterNode.class, filter -> {
            FilteredTable table = FilteredTable.of(filter);
            return table != null && table.hasIndex();
        });
    }

    @Override
    protected @Nullable PlanNode rewrite(FilterNode filter, RulePlanner planner) {
        boolean joined = planner.ancestors(filter).stream().anyMatch(JoinNode.class::isInstance);
        return byIndex(Objects.requireNonNull(FilteredTable.of(filter)), joined, planner.planning());
    }

    /** Whether a plan is a filtered table that the rule would read through an index, below a join. */
    public static boolean isFoundByIndex(PlanNode plan, Planning planning) {
        FilteredTable table = FilteredTable.of(plan);
        return table != null
                && !planning.options.disabledRules().contains(IndexLookupRule.class.getSimpleName())
                && byIndex(table, true, planning) != null;
    }

    private static @Nullable LookupNode byIndex(FilteredTable table, boolean joined, Planning planning) {
        Hints hints = planning.options.hints();
        boolean forced = hints.asks(Hints.Kind.INDEX, Hints.Kind.NO_INDEX, table.name());
        boolean byCost =
                planning.options.optionalRules() && !hints.asks(Hints.Kind.NO_INDEX, Hints.Kind.INDEX, table.name());
        return forced || byCost ? new IndexAccess(planning).cheapest(table, joined, forced) : null;
    }
}
