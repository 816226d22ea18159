package dev.asterism.engine.execution;

import dev.asterism.engine.activity.Activity;
import dev.asterism.engine.attach.Attachments;
import dev.asterism.engine.attach.Passwords;
import dev.asterism.engine.cache.PlanCache;
import dev.asterism.engine.cache.StatementCache;
import dev.asterism.engine.file.InferredTables;
import dev.asterism.executor.run.PlanRunner;
import dev.asterism.planner.PlannedQuery;
import dev.asterism.planner.Planner;
import dev.asterism.storage.store.Store;
import java.util.concurrent.Executor;

/** What the sessions of one database share. */
public record Services(
        Store store,
        Executor workers,
        Budgets budgets,
        Activity activity,
        Attachments attachments,
        InferredTables inferredTables,
        Planner planner,
        PlanRunner runner,
        StatementCache statements,
        PlanCache<PlannedQuery> queries,
        PlanCache<WritePlan> writes) {

    public Services(Store store, Executor workers, Budgets budgets, Passwords passwords) {
        this(
                store,
                workers,
                budgets,
                new Activity(),
                new Attachments(passwords),
                new InferredTables(),
                new Planner(),
                new PlanRunner(workers),
                new StatementCache(),
                new PlanCache<>(PlannedQuery::plan, PlannedQuery::summary),
                new PlanCache<>(WritePlan::write, WritePlan::summary));
    }
}
