package dev.asterism.executor.plan;

import dev.asterism.storage.type.DataType;
import java.util.List;

/** Rows computed once in a run, however many nodes have this id. The input reads no work table outside itself. */
public record SharedExec(int id, PhysicalPlan input) implements PhysicalPlan {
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
