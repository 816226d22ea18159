package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.LookupJoinExec;
import dev.asterism.storage.catalog.KeyDefinition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A join whose right side is a table in which the left rows' keys are looked up. That side is final, so it is no input.
 *
 * @param index null for a table of another database
 * @param keys in the order of the index. Each has a bare column of the table on its right, and is aligned.
 * @param residual the join's other conditions
 * @param limit null if a hint asked for the lookups
 */
public record LookupJoinNode(
        JoinNode join,
        @Nullable KeyDefinition index,
        List<JoinCondition.Key> keys,
        List<Expression> residual,
        LookupJoinExec.@Nullable Limit limit)
        implements LogicalPlan {

    @Override
    public List<Column> output() {
        return join.output();
    }

    @Override
    public List<LogicalPlan> inputs() {
        return List.of(join.left());
    }

    @Override
    public LogicalPlan rebuild(List<LogicalPlan> inputs, Substitution substitution) {
        return new LookupJoinNode(
                (JoinNode) join.rebuild(List.of(inputs.get(0), join.right()), substitution),
                index,
                keys.stream()
                        .map(key -> new JoinCondition.Key(substitution.read(key.left()), key.right(), false))
                        .toList(),
                substitution.read(residual),
                limit);
    }
}
