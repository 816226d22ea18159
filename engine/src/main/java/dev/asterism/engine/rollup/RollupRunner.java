package dev.asterism.engine.rollup;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.lookup.ExternalLookups;
import dev.asterism.executor.memory.MemoryBudget;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.run.Bindings;
import dev.asterism.executor.run.PlanRunner;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.LongVector;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The means with which a statement, or the background, runs the plans that keep a rollup current. */
public record RollupRunner(
        PlanRunner plans, Supplier<MemoryBudget> memory, CancelFlag cancel, int threads, int batchRows) {
    /** For work that takes less time than waking a worker would. */
    RollupRunner alone() {
        return new RollupRunner(plans, memory, cancel, 1, batchRows);
    }

    private BatchReader open(PhysicalPlan plan, Snapshot snapshot, ZoneId zone) {
        return plans.open(
                plan,
                new Bindings(
                        snapshot,
                        null,
                        new EvaluationContext(List.of(), zone, Instant.EPOCH, "", "", cancel::check),
                        scan -> {
                            throw new IllegalStateException("a rollup reads only stored tables");
                        },
                        ExternalLookups.NONE,
                        memory.get(),
                        cancel,
                        threads,
                        batchRows));
    }

    /** Hands on each batch, for as long as the receiver returns true. Returns false if it did not. */
    boolean run(PhysicalPlan plan, Snapshot snapshot, ZoneId zone, Predicate<Batch> receiver) {
        try (BatchReader rows = open(plan, snapshot, zone)) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                if (batch.rowCount() > 0 && !receiver.test(batch)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** A column of whole numbers that has no NULLs. */
    static long[] longs(Batch batch, int channel) {
        return Arrays.copyOf(((LongVector) batch.flatColumn(channel)).values(), batch.rowCount());
    }
}
