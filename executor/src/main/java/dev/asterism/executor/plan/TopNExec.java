package dev.asterism.executor.plan;

import dev.asterism.storage.type.DataType;
import java.util.List;

/** A sort and a limit in one, which keeps only the rows that can still be in the answer. */
public record TopNExec(PhysicalPlan input, List<SortKey> keys, RowWindow rows) implements PhysicalPlan {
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
