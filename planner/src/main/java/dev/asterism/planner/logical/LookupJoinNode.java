package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.LookupJoinExec;
import dev.asterism.storage.catalog.KeyDefinition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A join whose right side is a table in which the left rows' keys are looked up. That side is final, so it is no input. */
public final class LookupJoinNode extends PlanNode {
    private final JoinNode join;

    /** Null for a system table, or one of another database. */
    public final @Nullable KeyDefinition index;

    /** In the order of the index. Each has a bare column of the table on its right, and is aligned. */
    public final List<JoinCondition.Key> keys;

    /** The join's other conditions. */
    public final List<Expression> residual;

    /** Null if a hint asked for the lookups. */
    public final LookupJoinExec.@Nullable Limit limit;

    public LookupJoinNode(
            JoinNode join,
            @Nullable KeyDefinition index,
            List<JoinCondition.Key> keys,
            List<Expression> residual,
            LookupJoinExec.@Nullable Limit limit) {
        super(List.of(join.left()));
        this.join = join;
        this.index = index;
        this.keys = keys;
        this.residual = residual;
        this.limit = limit;
    }

    /** The ordinary join that gives the same rows. */
    public JoinNode join() {
        return join.with(input(), join.right(), join.conditions);
    }

    @Override
    public List<Column> output() {
        return join().output();
    }

    @Override
    public PlanNode rebuild(List<PlanNode> inputs, Substitution substitution) {
        return new LookupJoinNode(
                (JoinNode) join.rebuild(List.of(inputs.get(0), join.right()), substitution),
                index,
                substitution.readKeys(keys),
                substitution.read(residual),
                limit);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
