package dev.asterism.executor.plan;

import dev.asterism.executor.expression.Expression;
import dev.asterism.storage.type.DataType;
import java.util.List;

/** Keeps the rows for which the condition is true. */
public record FilterExec(PhysicalPlan input, Expression condition) implements PhysicalPlan {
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
