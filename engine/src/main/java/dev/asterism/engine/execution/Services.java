package dev.asterism.engine.execution;

import dev.asterism.engine.activity.Activity;
import dev.asterism.engine.attach.Attachments;
import dev.asterism.engine.attach.Passwords;
import dev.asterism.engine.cache.PlanCache;
import dev.asterism.engine.cache.StatementCache;
import dev.asterism.engine.file.InferredTables;
import dev.asterism.engine.oid.PartOids;
import dev.asterism.engine.rollup.RollupMaintenance;
import dev.asterism.engine.rollup.RollupRunner;
import dev.asterism.engine.rollup.Rollups;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.executor.run.PlanRunner;
import dev.asterism.executor.schedule.Scheduler;
import dev.asterism.planner.Planner;
import dev.asterism.planner.PlanningContext;
import dev.asterism.planner.RollupQueries;
import dev.asterism.planner.rollup.RollupChoice;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.store.Store;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** What the sessions of one database share. */
public record Services(
        Store store,
        Executor workers,
        Budgets budgets,
        Activity activity,
        Attachments attachments,
        InferredTables inferredTables,
        PartOids parts,
        Instant openedAt,
        Planner planner,
        PlanRunner runner,
        StatementCache statements,
        PlanCache<QueryPlan> queries,
        PlanCache<WritePlan> writes,
        AdvisoryLocks locks,
        Rollups rollups,
        RollupMaintenance rollupMaintenance) {
    private static final int BACKGROUND_BATCH_ROWS = 8192;

    public static Services of(
            Store store, Executor workers, Scheduler scheduler, Budgets budgets, Passwords passwords) {
        Activity activity = new Activity();
        PlanRunner runner = new PlanRunner(scheduler);
        Rollups rollups = new Rollups(
                store,
                (view, snapshot) -> RollupQueries.shapeOf(
                        view, new PlanningContext(snapshot, Catalog.DEFAULT_SCHEMA, List.of(), true, true)));
        int threads = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
        return new Services(
                store,
                workers,
                budgets,
                activity,
                new Attachments(passwords),
                new InferredTables(),
                new PartOids(),
                Instant.now(),
                new Planner(),
                runner,
                new StatementCache(),
                new PlanCache<>(
                        query -> query.planned().plan(),
                        query -> query.planned().summary(),
                        query -> query.planned().rollups()),
                new PlanCache<>(WritePlan::write, WritePlan::summary, write -> RollupChoice.Reliance.NONE),
                new AdvisoryLocks(),
                rollups,
                new RollupMaintenance(
                        rollups,
                        cancel -> new RollupRunner(
                                runner, budgets::forBackground, cancel, threads, BACKGROUND_BATCH_ROWS),
                        activity));
    }

    /** Makes a checkpoint. Rollups follow it at once, so that they let go of the files that it replaced. */
    public void compact(Consumer<Store> compaction, CancelFlag cancel) {
        compaction.accept(store);
        rollupMaintenance.catchUp(cancel);
    }
}
