package dev.asterism.planner.rewrite;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.rule.Rule;
import dev.asterism.planner.rule.RulePlanner;
import dev.asterism.planner.scalar.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stops grouping by a column that an enforced key among the other grouping columns determines. */
public final class DeterminedGroupsRule extends Rule<AggregateNode> {
    public DeterminedGroupsRule() {
        super(
                AggregateNode.class,
                groups -> groups.groupingSets == null
                        && groups.keys.size() > 1
                        && Plans.anyNode(groups.input(), DeterminedGroupsRule::scansKey));
    }

    @Override
    protected @Nullable PlanNode rewrite(AggregateNode aggregate, RulePlanner planner) {
        List<Definition<Expression>> keys = new ArrayList<>(aggregate.keys);
        List<Definition<AggregateCall>> calls = new ArrayList<>(aggregate.calls);
        for (int i = keys.size() - 1; i >= 0; i--) {
            Definition<Expression> key = keys.remove(i);
            BitSet others = Columns.ids(Definition.values(keys).stream()
                    .filter(Column.class::isInstance)
                    .toList());
            if (key.value() instanceof Column column
                    && Keys.determined(aggregate.input(), others).get(column.channel())) {
                calls.add(new Definition<>(key.column(), Terms.aggregate("any_value", column.type(), column)));
            } else {
                keys.add(i, key);
            }
        }
        return keys.size() == aggregate.keys.size() ? null : new AggregateNode(aggregate.input(), keys, calls, null);
    }

    private static boolean scansKey(PlanNode node) {
        return node instanceof ScanNode scan && Keys.hasKey(scan, scan.outputIds());
    }
}
