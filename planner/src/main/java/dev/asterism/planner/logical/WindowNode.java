package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.AggregateCall.Ordering;
import dev.asterism.executor.plan.WindowCall;
import java.util.List;

/** Adds the values of window calls that share a partitioning and an order. */
public final class WindowNode extends PlanNode {
    public final List<Expression> partition;
    public final List<Ordering> order;
    public final List<Definition<WindowCall>> calls;

    public WindowNode(
            PlanNode input, List<Expression> partition, List<Ordering> order, List<Definition<WindowCall>> calls) {
        super(List.of(input));
        this.partition = partition;
        this.order = order;
        this.calls = calls;
    }

    /** Numbers the rows of each partition from 1, in a {@code BIGINT} column. */
    public static WindowNode rowNumber(
            PlanNode input, List<Expression> partition, List<Ordering> order, Column number) {
        return of("row_number", List.of(), input, partition, order, number);
    }

    /** One call of a function that has no use for a frame. */
    public static WindowNode of(
            String function,
            List<Expression> arguments,
            PlanNode input,
            List<Expression> partition,
            List<Ordering> order,
            Column result) {
        WindowCall call = new WindowCall(
                new AggregateCall(function, arguments, false, null, List.of(), result.type()),
                false,
                WindowCall.Unit.ROWS,
                new WindowCall.Bound(WindowCall.BoundKind.UNBOUNDED_PRECEDING, null),
                new WindowCall.Bound(WindowCall.BoundKind.CURRENT_ROW, null),
                WindowCall.Exclusion.NO_OTHERS);
        return new WindowNode(input, partition, order, List.of(new Definition<>(result, call)));
    }

    @Override
    public List<Column> output() {
        return Columns.concat(input().output(), Definition.columns(calls));
    }

    @Override
    public PlanNode rebuild(List<PlanNode> inputs, Substitution substitution) {
        return new WindowNode(
                inputs.get(0),
                substitution.read(partition),
                substitution.readOrder(order),
                substitution.define(calls, substitution::read));
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
