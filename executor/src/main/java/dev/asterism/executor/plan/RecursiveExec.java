package dev.asterism.executor.plan;

import dev.asterism.storage.type.DataType;
import java.util.List;

/**
 * {@code WITH RECURSIVE}: the seed's rows, then the step's, again and again until it adds none. In the step, the {@link
 * WorkTableExec} of the same id has the rows that the round before added.
 */
public record RecursiveExec(int id, PhysicalPlan seed, PhysicalPlan step, boolean distinct) implements PhysicalPlan {
    @Override
    public List<DataType> types() {
        return seed.types();
    }

    @Override
    public List<PhysicalPlan> inputs() {
        return List.of(seed, step);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }
}
