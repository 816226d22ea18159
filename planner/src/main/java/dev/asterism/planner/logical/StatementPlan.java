package dev.asterism.planner.logical;

import java.util.List;

/**
 * What the binder makes of a statement: its rows, the plans that they share, and the source of further column ids.
 *
 * @param stages the rows of its changes inside {@code WITH} and its queries with {@code FOR UPDATE}, which run first
 */
public record StatementPlan(Projection rows, List<Projection> stages, SharedPlans shared, ColumnIds ids) {
    public StatementPlan(Projection rows, SharedPlans shared, ColumnIds ids) {
        this(rows, List.of(), shared, ids);
    }

    /** The stages, and then the statement's own rows. */
    public List<Projection> roots() {
        return Columns.concat(stages, List.of(rows));
    }
}
