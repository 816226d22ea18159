package dev.asterism.storage.vector;

/** Values that become a vector only when, and only for the rows that, somebody asks. Immutable. */
public interface ColumnSource {
    /** Every row. */
    Vector load();

    /** The rows named by the first {@code count} entries, in any order and with repeats. Keeps no hold on the array. */
    Vector gather(int[] rows, int count);
}
