package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
import java.util.List;

/** {@code WITH RECURSIVE}. The seed and the step have a field for each output column, of its type. */
public final class RecursionNode extends PlanNode {
    public final int tableId;
    private final Projection seed;
    private final Projection step;
    public final boolean distinct;
    private final List<Column> output;

    public RecursionNode(int tableId, Projection seed, Projection step, boolean distinct, List<Column> output) {
        super(List.of(seed.plan(), step.plan()));
        this.tableId = tableId;
        this.seed = seed;
        this.step = step;
        this.distinct = distinct;
        this.output = output;
    }

    public Projection seed() {
        return seed.withPlan(input(0));
    }

    public Projection step() {
        return step.withPlan(input(1));
    }

    @Override
    public List<Column> output() {
        return output;
    }

    @Override
    public PlanNode rebuild(List<PlanNode> inputs, Substitution substitution) {
        return new RecursionNode(
                tableId,
                seed.rebuild(inputs.get(0), substitution),
                step.rebuild(inputs.get(1), substitution),
                distinct,
                substitution.define(output));
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
