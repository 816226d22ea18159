package dev.asterism.executor.loop;

/** What the source of fused sums compiles to. It checks nothing, and keeps no state. */
public interface SumLoop {
    /**
     * Adds each row to its group's cells: a count, then one for each sum.
     *
     * @param magnitudes gets, for each column, a number that no value exceeds in size by more than one
     */
    void add(int count, int[] groups, long[][] columns, long[] constants, long[] cells, long[] magnitudes);
}
