package dev.asterism.engine.execution;

import dev.asterism.engine.client.ClientTypes;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.planner.PlannedQuery;
import java.util.List;

/** A query's plan, with what would otherwise be worked out from it for each run. */
public final class QueryPlan {
    private final PlannedQuery planned;
    private final List<ResultColumn> shown;
    private final PlanSize.Traits traits;

    QueryPlan(PlannedQuery planned) {
        this.planned = planned;
        this.shown = ClientTypes.of(planned.columns());
        this.traits = PlanSize.traits(planned.plan());
    }

    public PlannedQuery planned() {
        return planned;
    }

    /** The columns as a client sees them. */
    public List<ResultColumn> shown() {
        return shown;
    }

    PlanSize.Traits traits() {
        return traits;
    }
}
