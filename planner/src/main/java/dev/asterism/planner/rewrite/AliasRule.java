package dev.asterism.planner.rewrite;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.LogicalPlan;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.Substitution;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a column itself in the place of a computed copy of it, so that the copy does not stand between joins. */
public final class AliasRule {
    private AliasRule() {}

    /** Only the copies that are needed from the whole plan remain, at its top. */
    public static LogicalPlan apply(LogicalPlan plan, BitSet needed) {
        Map<Integer, Expression> originals = new HashMap<>();
        List<Definition<Expression>> kept = new ArrayList<>();
        Substitution reading = Substitution.reading(expression -> Columns.replace(expression, originals));
        LogicalPlan direct = Plans.rewriteUp(plan, written -> {
            LogicalPlan node = originals.isEmpty() ? written : written.rebuild(written.inputs(), reading);
            if (!(node instanceof ComputeNode compute)) {
                return node;
            }
            List<Definition<Expression>> computed = new ArrayList<>();
            for (Definition<Expression> each : compute.computed()) {
                if (each.value() instanceof Column) {
                    originals.put(each.column().channel(), each.value());
                    if (needed.get(each.column().channel())) {
                        kept.add(each);
                    }
                } else {
                    computed.add(each);
                }
            }
            return ComputeNode.of(compute.input(), computed);
        });
        return ComputeNode.of(direct, kept);
    }
}
