package dev.asterism.executor.run;

import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.ParkableRows;
import dev.asterism.executor.pipeline.Shelf;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.profile.Profile;
import dev.asterism.executor.schedule.Scheduler;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Runs plans on the calling thread and the workers of a {@link Scheduler}. */
public final class PlanRunner {
    private final Scheduler scheduler;

    public PlanRunner(Executor workers) {
        this(new Scheduler(workers, workers));
    }

    public PlanRunner(Scheduler scheduler) {
        this.scheduler = scheduler;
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
        try (Scheduler.Share share = scheduler.share(bindings.threads(), bindings.cancel());
                RunResources resources = new RunResources(bindings.memory())) {
            profile.audit(plan, new PlanRun(bindings, share, resources, Map.of(), null));
        }
        return profile;
    }

    private BatchReader open(PhysicalPlan plan, Bindings bindings, @Nullable Profile profile) {
        RunResources resources = new RunResources(bindings.memory());
        Scheduler.Share share = scheduler.share(bindings.threads(), bindings.cancel());
        PlanRun run = new PlanRun(bindings, share, resources, Map.of(), profile);
        try {
            OperatorFactory rows = run.open(plan);
            ParkableRows stream = rows.morselCount() > 1 ? run.newStream(rows) : new SerialStream(rows, run, resources);
            resources.adopt(stream);
            return new ResultReader(stream, resources, share);
        } catch (RuntimeException | Error e) {
            share.close();
            resources.close();
            throw e;
        }
    }

    private static final class ResultReader implements ParkableRows {
        private final RunResources resources;
        private final Scheduler.Share share;
        private volatile @Nullable ParkableRows rows;

        ResultReader(ParkableRows rows, RunResources resources, Scheduler.Share share) {
            this.share = share;
            this.rows = rows;
            this.resources = resources;
        }

        @Override
        public @Nullable Batch step() {
            ParkableRows open = rows;
            Batch batch = null;
            try {
                batch = open == null ? null : open.step();
                return batch;
            } finally {
                if (batch == null) {
                    close();
                }
            }
        }

        @Override
        public boolean hasEnded() {
            ParkableRows open = rows;
            return open == null || open.hasEnded();
        }

        @Override
        public boolean park(Shelf shelf) {
            return resources.park(shelf);
        }

        @Override
        public long heldBytes() {
            return resources.heldBytes();
        }

        @Override
        public void close() {
            rows = null;
            share.close();
            resources.close();
        }
    }
}
