package dev.asterism.planner.statement;

/** What a statement does with one row. */
public enum RowAction {
    INSERT,
    UPDATE,
    DELETE
}
