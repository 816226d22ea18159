package dev.asterism.executor.aggregate;

import dev.asterism.executor.accumulate.AggregateFunction;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.ReaderFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.Aggregation;
import dev.asterism.executor.spill.Retry;
import dev.asterism.executor.spill.RowStore;
import java.util.function.Supplier;

/** Runs one stage of an aggregation within the memory budget: in memory if its groups fit, and else through disk. */
final class BoundedAggregation {
    static final String OWNER = "aggregation";

    private BoundedAggregation() {}

    /** Opens the input once, and again if the groups outgrow memory. The node tells this aggregation from others. */
    static OperatorFactory open(Object node, Aggregation stage, Supplier<OperatorFactory> input, Run run) {
        if (stage.keys().isEmpty() && stage.calls().stream().noneMatch(call -> call.distinct() || sortsRows(call))) {
            return inMemory(stage, input.get(), run.reserve(OWNER), run);
        }
        return Retry.open(
                node,
                OWNER,
                run,
                memory -> inMemory(stage, input.get(), memory, run),
                () -> SpilledAggregation.open(stage, input.get(), run));
    }

    /** Aggregates an input in a reservation, which the result takes over. Reading the result reserves no more. */
    static OperatorFactory inMemory(Aggregation stage, OperatorFactory input, Reservation memory, Run run) {
        OperatorFactory groups = HashAggregation.run(stage, inOrderFor(stage, input, run), memory, run);
        return stage.calls().stream().anyMatch(BoundedAggregation::sortsRows)
                ? RowStore.of(groups, OWNER, run).consume()
                : groups;
    }

    /** Some calls get their rows on one thread, so that they keep the order of a sorted subquery. */
    static OperatorFactory inOrderFor(Aggregation stage, OperatorFactory input, Run run) {
        boolean showsOrder = stage.calls().stream()
                .anyMatch(call ->
                        AggregateFunction.of(call).listsRows() && call.order().isEmpty());
        return showsOrder ? new ReaderFactory(run.stream(input)) : input;
    }

    private static boolean sortsRows(AggregateCall call) {
        return AggregateFunction.of(call).keepsRows();
    }
}
