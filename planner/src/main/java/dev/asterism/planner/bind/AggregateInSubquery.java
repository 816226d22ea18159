package dev.asterism.planner.bind;

import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.storage.error.SqlState;
import java.util.List;

/**
 * Tells a {@code SELECT} that a subquery holds one of its aggregates, which only binding the subquery's names can show.
 * The {@code SELECT} then starts again with that aggregate among its own.
 */
final class AggregateInSubquery extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Scope owner;
    private final transient FunctionCall call;

    AggregateInSubquery(Scope owner, FunctionCall call) {
        this.owner = owner;
        this.call = call;
    }

    /** Adds the aggregate to those of a scope, or passes it on outward if it is another scope's. */
    void addTo(List<FunctionCall> aggregates, Scope scope) {
        if (!scope.equals(owner)) {
            throw this;
        }
        if (aggregates.contains(call)) {
            throw Problems.at(
                    SqlState.GROUPING_ERROR, "an aggregate is not allowed in GROUP BY or in another aggregate", call);
        }
        aggregates.add(call);
    }
}
