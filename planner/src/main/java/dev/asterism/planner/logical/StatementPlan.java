package dev.asterism.planner.logical;

/** What the binder makes of a statement: its rows, the plans that they share, and the source of further column ids. */
public record StatementPlan(Projection rows, SharedPlans shared, ColumnIds ids) {}
