package dev.asterism.engine.execution;

import dev.asterism.engine.client.ClientTypes;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.planner.PlannedQuery;
import java.util.List;

/** A query's plan, with its columns as a client sees them. */
public record QueryPlan(PlannedQuery planned, List<ResultColumn> shown) {
    QueryPlan(PlannedQuery planned) {
        this(planned, ClientTypes.of(planned.columns()));
    }
}
