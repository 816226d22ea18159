package dev.asterism.executor.plan;

import dev.asterism.storage.type.DataType;
import java.util.List;

/** The latest rows of the enclosing {@link RecursiveExec} of the same id. */
public record WorkTableExec(int id, List<DataType> types) implements PhysicalPlan {
    @Override
    public List<PhysicalPlan> inputs() {
        return List.of();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }
}
