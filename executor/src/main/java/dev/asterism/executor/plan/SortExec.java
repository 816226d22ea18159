package dev.asterism.executor.plan;

import dev.asterism.storage.type.DataType;
import java.util.List;

/** Orders all rows. Filters, projections and limits above it keep the order. */
public record SortExec(PhysicalPlan input, List<SortKey> keys) implements PhysicalPlan {
    @Override
    public List<DataType> types() {
        return input.types();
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
