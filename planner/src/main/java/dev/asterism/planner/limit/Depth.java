package dev.asterism.planner.limit;

/** Counts the levels of a recursion over a statement. */
public final class Depth {
    /** What a small stack holds of the phases that follow. */
    public static final int SHALLOW = 64;

    private int levels;

    public void descend() {
        if (++levels > SHALLOW) {
            Watch.needDeepStack();
            Limit.EXPRESSION_DEPTH.check(levels);
        }
    }

    public void ascend(int count) {
        levels -= count;
    }
}
