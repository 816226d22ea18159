package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
import java.util.List;

/** Passes its input's rows on. A condition that can fail does not move below it, and so sees no other rows. */
public final class BarrierNode extends PlanNode {
    private final boolean hides;

    public BarrierNode(PlanNode input) {
        this(input, false);
    }

    private BarrierNode(PlanNode input, boolean hides) {
        super(List.of(input));
        this.hides = hides;
    }

    /** A barrier above a policy or a view, whose input drops rows that the user must learn nothing of. */
    public static BarrierNode hiding(PlanNode input) {
        return new BarrierNode(input, true);
    }

    public static boolean hidesRows(PlanNode node) {
        return node instanceof BarrierNode barrier && barrier.hides;
    }

    @Override
    public List<Column> output() {
        return input().output();
    }

    @Override
    public PlanNode rebuild(List<PlanNode> inputs, Substitution substitution) {
        return new BarrierNode(inputs.get(0), hides);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
