package dev.asterism.planner.rewrite;

import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.rule.Rule;
import dev.asterism.planner.rule.RulePlanner;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Removes a {@code DISTINCT} of rows that are distinct already, as those of an {@code INTERSECT} of two groupings are. */
public final class DistinctRowsRule extends Rule<AggregateNode> {
    public DistinctRowsRule() {
        super(
                AggregateNode.class,
                groups -> groups.calls.isEmpty()
                        && groups.groupingSets == null
                        && !groups.keys.isEmpty()
                        && Plans.anyNode(groups.input(), AggregateNode.class::isInstance));
    }

    @Override
    protected @Nullable PlanNode rewrite(AggregateNode distinct, RulePlanner planner) {
        BitSet columns = Columns.ids(Definition.values(distinct.keys).stream()
                .filter(Column.class::isInstance)
                .toList());
        return Keys.isUnique(distinct.input(), columns, new BitSet())
                ? new ComputeNode(distinct.input(), distinct.keys)
                : null;
    }
}
