package dev.asterism.executor.reuse;

import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.SharedExec;
import dev.asterism.executor.spill.RowStore;

/** Runs a {@link SharedExec}: the first to open it computes the rows, which are kept until the run ends. */
public final class SharedRows {
    private record Key(int id) {}

    private SharedRows() {}

    public static OperatorFactory open(SharedExec node, Run run) {
        return rows(node, run).scan();
    }

    /** Computes the shared rows in a plan now, so that the plan may be opened later on any thread. */
    static void prepare(PhysicalPlan plan, Run run) {
        if (plan instanceof SharedExec shared) {
            rows(shared, run);
        } else {
            plan.inputs().forEach(input -> prepare(input, run));
        }
    }

    private static RowStore rows(SharedExec node, Run run) {
        return run.shared(
                new Key(node.id()), RowStore.class, () -> RowStore.of(run.open(node.input()), "WITH query", run));
    }
}
