package dev.asterism.executor.kernel;

import dev.asterism.storage.vector.VectorBuilder;

/** A set-returning function whose failures quote no value; see {@link Concealment}. */
public record ConcealedSet(SetKernel kernel, String source) implements SetKernel {
    @Override
    public void start(Arguments arguments, int row) {
        try {
            kernel.start(arguments, row);
        } catch (RuntimeException failure) {
            throw Concealment.of(failure, source);
        }
    }

    @Override
    public int append(int room, VectorBuilder[] columns) {
        try {
            return kernel.append(room, columns);
        } catch (RuntimeException failure) {
            throw Concealment.of(failure, source);
        }
    }

    @Override
    public int appendWhole(Arguments arguments, int row, int[] origins, VectorBuilder[] columns) {
        try {
            return kernel.appendWhole(arguments, row, origins, columns);
        } catch (RuntimeException failure) {
            throw Concealment.of(failure, source);
        }
    }
}
