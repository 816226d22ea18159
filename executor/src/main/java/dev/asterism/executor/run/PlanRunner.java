package dev.asterism.executor.run;

import dev.asterism.executor.loop.LoopCache;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.profile.Profile;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Runs plans on the calling thread and a shared pool. */
public final class PlanRunner {
    private final Executor workers;
    private final LoopCache loops = new LoopCache();

    public PlanRunner(Executor workers) {
        this.workers = workers;
    }

    /**
     * Does the work that must come before the first row, then streams compact batches. The run lets go of its memory
     * and its sources after the last batch, on a failure, or when closed.
     */
    public BatchReader open(PhysicalPlan plan, Bindings bindings) {
        return open(plan, bindings, null);
    }

    /** Runs a plan to its end for {@code EXPLAIN ANALYZE}, and drops its rows. A write takes effect. */
    public Profile analyze(PhysicalPlan plan, Bindings bindings) {
        Profile profile = new Profile();
        try (BatchReader rows = open(plan, bindings, profile)) {
            while (rows.next() != null) {}
        }
        try (RunResources resources = new RunResources(bindings.memory())) {
            profile.audit(plan, new PlanRun(bindings, workers, loops, resources, Map.of(), null));
        }
        return profile;
    }

    private BatchReader open(PhysicalPlan plan, Bindings bindings, @Nullable Profile profile) {
        RunResources resources = new RunResources(bindings.memory());
        Run run = new PlanRun(bindings, workers, loops, resources, Map.of(), profile);
        try {
            OperatorFactory rows = run.open(plan);
            return new ResultReader(
                    rows.morselCount() > 1 ? run.stream(rows) : resources.track(new SerialStream(rows, run, resources)),
                    resources);
        } catch (RuntimeException | Error e) {
            resources.close();
            throw e;
        }
    }

    private static final class ResultReader implements BatchReader {
        private final RunResources resources;
        private volatile @Nullable BatchReader rows;

        ResultReader(BatchReader rows, RunResources resources) {
            this.rows = rows;
            this.resources = resources;
        }

        @Override
        public @Nullable Batch next() {
            BatchReader open = rows;
            Batch batch = null;
            try {
                batch = open == null ? null : open.next();
                return batch;
            } finally {
                if (batch == null) {
                    close();
                }
            }
        }

        @Override
        public void close() {
            rows = null;
            resources.close();
        }
    }
}
