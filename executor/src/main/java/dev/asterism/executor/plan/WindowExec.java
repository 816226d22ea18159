package dev.asterism.executor.plan;

import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.stream.Stream;

/** The input's channels, then one for each call. All the calls share one partitioning and one order. */
public record WindowExec(
        PhysicalPlan input, List<Integer> partitionChannels, List<SortKey> order, List<WindowCall> calls)
        implements PhysicalPlan {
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
