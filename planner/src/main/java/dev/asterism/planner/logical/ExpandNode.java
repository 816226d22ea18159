package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.ExpandExec;
import dev.asterism.executor.plan.SetCall;
import java.util.List;

/** Repeats each input row for each row of some set-returning calls, as an {@link ExpandExec} does. */
public final class ExpandNode extends PlanNode {
    public final List<SetCall> calls;
    /** The columns of each call, and perhaps one more that numbers the rows. */
    public final List<Column> columns;

    public final boolean keepsEmpty;

    public ExpandNode(PlanNode input, List<SetCall> calls, List<Column> columns, boolean keepsEmpty) {
        super(List.of(input));
        this.calls = calls;
        this.columns = columns;
        this.keepsEmpty = keepsEmpty;
    }

    public boolean isNumbered() {
        return columns.size()
                > calls.stream().mapToInt(call -> call.columns().size()).sum();
    }

    @Override
    public List<Column> output() {
        return Columns.concat(input().output(), columns);
    }

    @Override
    public PlanNode rebuild(List<PlanNode> inputs, Substitution substitution) {
        return new ExpandNode(
                inputs.get(0),
                calls.stream().map(substitution::read).toList(),
                substitution.define(columns),
                keepsEmpty);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
