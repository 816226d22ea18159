package dev.asterism.executor.accumulate;

/** An accumulator that can be given the sum and the count of many rows at once. */
public interface Totals {
    void addTotal(int group, long sum, long rows);
}
