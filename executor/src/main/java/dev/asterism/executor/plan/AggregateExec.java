package dev.asterism.executor.plan;

import dev.asterism.storage.type.DataType;
import java.util.List;

/** Hash aggregation, which also serves {@code DISTINCT}. */
public record AggregateExec(PhysicalPlan input, Aggregation aggregation) implements PhysicalPlan {
    @Override
    public List<DataType> types() {
        return aggregation.types();
    }

    @Override
    public List<PhysicalPlan> inputs() {
        return List.of(input);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }
}
