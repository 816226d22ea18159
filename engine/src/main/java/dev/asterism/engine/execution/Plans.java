package dev.asterism.engine.execution;

import dev.asterism.engine.cache.PlanCache;
import dev.asterism.engine.rollup.RollupReads;
import dev.asterism.engine.setting.Setting;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.planner.PlanSummary;
import dev.asterism.planner.PlannedQuery;
import dev.asterism.planner.PlanningContext;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.Syntax;
import dev.asterism.planner.statement.TypedValue;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds a statement's plan in the cache or makes it, and holds it to the role's privileges. */
public final class Plans {
    private final Execution execution;
    private final Services services;

    Plans(Execution execution) {
        this.execution = execution;
        this.services = execution.session().services();
    }

    /** The rollups that the plan reads are exact for the execution's snapshot. One that cannot be made so is done without. */
    public PlannedQuery ofQuery(Statement.Query query) {
        return forClient(query).planned();
    }

    /** As {@link #ofQuery}, for rows that go to the client. */
    public QueryPlan forClient(Statement.Query query) {
        RollupReads reads = execution.rollups();
        while (true) {
            PlanningContext context = execution.planningContext();
            QueryPlan plan = cached(
                    services.queries(),
                    query.syntax(),
                    context,
                    reads == null ? null : reads.unusable(),
                    () -> new QueryPlan(
                            execution.writePlanner().of(execution.planner().plan(query, context, reads))));
            if (reads == null || reads.prepare(plan.planned().rollups().uses())) {
                return plan;
            }
        }
    }

    /** Plans an {@link Statement.Insert} or a {@link Statement.Change}. */
    public WritePlan ofWrite(Statement statement) {
        return ofWrite(statement, execution.parameters());
    }

    /** Plans for parameters of the given values' types. */
    public WritePlan ofWrite(Statement statement, List<TypedValue> values) {
        PlanningContext context = execution.planningContext(values);
        if (statement instanceof Statement.Insert insert) {
            return cached(
                    services.writes(),
                    insert.source(),
                    context,
                    null,
                    () -> execution.writePlanner().of(execution.planner().plan(insert, context)));
        }
        Statement.Change change = (Statement.Change) statement;
        return cached(
                services.writes(),
                change.syntax(),
                context,
                null,
                () -> execution
                        .writePlanner()
                        .of(change.kind(), execution.planner().plan(change, context)));
    }

    /** Every plan comes through here, so that it is held to the role's privileges whether or not it is new. */
    private <P> P cached(
            PlanCache<P> cache,
            Syntax syntax,
            PlanningContext context,
            @Nullable Map<Long, String> unusableRollups,
            Supplier<P> planner) {
        P planned = execution.settings().get(Setting.PLAN_CACHE)
                ? cache.get(syntax, context, unusableRollups, planner)
                : planner.get();
        PlanSummary summary = cache.summaryOf(planned);
        execution.guard().require(summary.access());
        summary.constants()
                .forEach(constant -> Evaluators.constant(constant, execution.evaluation(context.parameters(), syntax)));
        return planned;
    }
}
