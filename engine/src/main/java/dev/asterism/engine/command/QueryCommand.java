package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.QueryPlan;
import dev.asterism.planner.PlannedQuery;
import dev.asterism.planner.statement.Statement;

/** {@code SELECT}, {@code VALUES} and {@code WITH}. */
record QueryCommand(Statement.Query query) implements Command.Read {
    @Override
    public Shape describe(Execution execution) {
        PlannedQuery planned = execution.plans().ofQuery(query);
        return new Shape(planned.columns(), planned.parameterTypes());
    }

    @Override
    public Answer run(Execution execution) {
        QueryPlan plan = execution.plans().forClient(query);
        return new Answer(
                plan.planned().columns(), plan.shown(), execution.runs().open(plan, query.syntax()));
    }
}
