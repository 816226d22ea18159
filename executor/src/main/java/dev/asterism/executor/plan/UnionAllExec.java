package dev.asterism.executor.plan;

import dev.asterism.storage.type.DataType;
import java.util.List;

/** The rows of each input in turn. Their types are the same. */
public record UnionAllExec(List<PhysicalPlan> inputs) implements PhysicalPlan {
    @Override
    public List<DataType> types() {
        return inputs.get(0).types();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }
}
