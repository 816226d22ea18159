package dev.asterism.executor.plan;

import dev.asterism.storage.type.DataType;
import java.util.List;

/** Skips and takes rows in the input's order, and stops the input once it has them. */
public record LimitExec(PhysicalPlan input, RowWindow rows) implements PhysicalPlan {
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
