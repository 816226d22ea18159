package dev.asterism.executor.scan;

/** One condition of a scan. */
interface BlockFilter {
    /** Judges the cursor's block without reading it. */
    Coverage coverage(BlockCursor cursor);

    /** Thins the cursor's selection, which is not empty. */
    void apply(BlockCursor cursor);

    /** The work for one row, where a scalar test on a narrow block is 1. */
    default double cost() {
        return 1;
    }
}
