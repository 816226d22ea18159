package dev.asterism.planner.rewrite;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.LogicalPlan;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.scalar.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Stops grouping by a column that an enforced key among the other grouping columns determines. */
public final class DeterminedGroupsRule {
    private DeterminedGroupsRule() {}

    public static LogicalPlan apply(LogicalPlan plan) {
        return Plans.rewriteUp(
                plan,
                node -> node instanceof AggregateNode groups && groups.groupingSets() == null ? reduce(groups) : node);
    }

    private static LogicalPlan reduce(AggregateNode aggregate) {
        if (aggregate.keys().size() < 2 || !Plans.anyNode(aggregate.input(), DeterminedGroupsRule::scansKey)) {
            return aggregate;
        }
        List<Definition<Expression>> keys = new ArrayList<>(aggregate.keys());
        List<Definition<AggregateCall>> calls = new ArrayList<>(aggregate.calls());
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
        return new AggregateNode(aggregate.input(), keys, calls, null);
    }

    private static boolean scansKey(LogicalPlan node) {
        return node instanceof ScanNode scan && Keys.hasKey(scan, scan.outputIds());
    }
}
