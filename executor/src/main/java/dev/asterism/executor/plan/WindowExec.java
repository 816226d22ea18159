package dev.asterism.executor.plan;

import dev.asterism.executor.expression.Expression;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The input's channels, then one for each call. All the calls share one partitioning and one order.
 *
 * @param places a constant, if the calls only rank, and no row is wanted that so many of its partition come before. Such a
 *     row may be left out, or given too low a rank that is still past the constant.
 */
public record WindowExec(
        PhysicalPlan input,
        List<Integer> partitionChannels,
        List<SortKey> order,
        List<WindowCall> calls,
        @Nullable Expression places)
        implements PhysicalPlan {
    public WindowExec(
            PhysicalPlan input, List<Integer> partitionChannels, List<SortKey> order, List<WindowCall> calls) {
        this(input, partitionChannels, order, calls, null);
    }

    @Override
    public List<DataType> types() {
        return Stream.concat(
                        input.types().stream(),
                        calls.stream().map(call -> call.call().type()))
                .toList();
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
