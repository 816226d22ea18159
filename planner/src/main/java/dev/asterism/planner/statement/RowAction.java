package dev.asterism.planner.statement;

/** What a statement does with one row. */
public enum RowAction {
    INSERT(0),
    UPDATE(1),
    DELETE(2);

    private final int code;

    RowAction(int code) {
        this.code = code;
    }

    /** What stands for the action in a plan's rows. */
    public int code() {
        return code;
    }
}
