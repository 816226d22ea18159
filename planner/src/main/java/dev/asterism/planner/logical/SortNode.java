package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.AggregateCall.Ordering;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code ORDER BY}, {@code OFFSET} and {@code LIMIT}, any of which may be absent. */
public final class SortNode extends PlanNode {
    public final List<Ordering> order;
    public final @Nullable Expression offset;
    public final @Nullable Expression limit;

    public SortNode(PlanNode input, List<Ordering> order, @Nullable Expression offset, @Nullable Expression limit) {
        super(List.of(input));
        this.order = order;
        this.offset = offset;
        this.limit = limit;
    }

    public boolean dropsRows() {
        return offset != null || limit != null;
    }

    @Override
    public List<Column> output() {
        return input().output();
    }

    @Override
    public PlanNode rebuild(List<PlanNode> inputs, Substitution substitution) {
        return new SortNode(
                inputs.get(0),
                substitution.readOrder(order),
                substitution.readOptional(offset),
                substitution.readOptional(limit));
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
