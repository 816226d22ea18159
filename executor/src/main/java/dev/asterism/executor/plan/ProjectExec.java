package dev.asterism.executor.plan;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.storage.type.DataType;
import java.util.List;

/** Computes one channel for each expression. A bare column passes through unread. */
public record ProjectExec(PhysicalPlan input, List<Expression> expressions) implements PhysicalPlan {
    @Override
    public List<DataType> types() {
        return Expressions.types(expressions);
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
