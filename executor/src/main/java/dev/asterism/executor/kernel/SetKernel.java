package dev.asterism.executor.kernel;

import dev.asterism.storage.vector.VectorBuilder;

/** A set-returning function, for one thread. It gives the rows of one set after another, a bounded number at a time. */
public interface SetKernel {
    /** Starts the set that one row of the arguments describes. */
    void start(Arguments arguments, int row);

    /** Appends the set's next rows to every column, and returns how many: fewer than {@code room} only at the end. */
    int append(int room, VectorBuilder[] columns);

    /**
     * A short cut for many small sets: appends the whole sets of some rows from {@code row} on, as long as the columns get no
     * more rows than {@code origins} has slots. It notes there which row each came from, and returns the first that it left.
     */
    default int appendWhole(Arguments arguments, int row, int[] origins, VectorBuilder[] columns) {
        return row;
    }
}
