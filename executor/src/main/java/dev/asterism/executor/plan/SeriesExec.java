package dev.asterism.executor.plan;

import dev.asterism.executor.expression.Expression;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.stream.Stream;

/**
 * {@code generate_series} for each input row: the input's channels, then a value of {@code start}'s type. Numbers step
 * by a number of the same type, and timestamps by an interval.
 */
public record SeriesExec(PhysicalPlan input, Expression start, Expression stop, Expression step)
        implements PhysicalPlan {
    @Override
    public List<DataType> types() {
        return Stream.concat(input.types().stream(), Stream.of(start.type())).toList();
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
