package dev.asterism.executor.spill;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs a node in memory, and if it outgrows its room gives that up and runs it, input and all, in a way that spills. The
 * first way so pays nothing for the second.
 */
public final class Retry {
    /** The nodes of a run that did not fit. They are not tried again, so that nested retries do not multiply. */
    private record Outgrown(Set<Object> nodes) {}

    private Retry() {}

    /** Opens a node. What {@code inMemory} gives takes over the reservation. */
    public static OperatorFactory open(
            Object node,
            String owner,
            Run run,
            Function<Reservation, OperatorFactory> inMemory,
            Supplier<OperatorFactory> spilling) {
        Set<Object> outgrown = run.shared(
                        Outgrown.class,
                        Outgrown.class,
                        () -> new Outgrown(
                                Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>(2)))))
                .nodes();
        Reservation memory = run.reserve(owner);
        OperatorFactory rows =
                run.forcesSpill() || outgrown.contains(node) ? null : memory.attempt(() -> inMemory.apply(memory));
        if (rows != null) {
            return rows;
        }
        memory.close();
        outgrown.add(node);
        return spilling.get();
    }
}
