package dev.asterism.executor.kernel;

import dev.asterism.storage.vector.VectorBuilder;

/** A set-returning function, for one thread. It gives the rows of one set after another, a bounded number at a time. */
public interface SetKernel {
    /** Starts the set that one row of the arguments describes. */
    void start(Arguments arguments, int row);

    /** Appends the set's next rows to every column, and returns how many: fewer than {@code room} only at the end. */
    int append(int room, VectorBuilder[] columns);
}
