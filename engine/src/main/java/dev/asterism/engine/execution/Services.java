package dev.asterism.engine.execution;

import dev.asterism.engine.activity.Activity;
import dev.asterism.engine.cache.PlanCache;
import dev.asterism.engine.cache.StatementCache;
import dev.asterism.executor.memory.MemoryBudget;
import dev.asterism.executor.run.PlanRunner;
import dev.asterism.planner.PlannedQuery;
import dev.asterism.planner.Planner;
import dev.asterism.storage.store.Store;
import java.util.concurrent.Executor;
import java.util.function.LongFunction;

/**
 * What the sessions of one database share.
 *
 * @param memory gives a statement its budget, for the session's limit
 */
public record Services(
        Store store,
        Executor workers,
        LongFunction<MemoryBudget> memory,
        Activity activity,
        Planner planner,
        PlanRunner runner,
        StatementCache statements,
        PlanCache<PlannedQuery> queries,
        PlanCache<WritePlan> writes) {

    public Services(Store store, Executor workers, LongFunction<MemoryBudget> memory) {
        this(
                store,
                workers,
                memory,
                new Activity(),
                new Planner(),
                new PlanRunner(workers),
                new StatementCache(),
                new PlanCache<>(PlannedQuery::plan),
                new PlanCache<>(WritePlan::write));
    }
}
