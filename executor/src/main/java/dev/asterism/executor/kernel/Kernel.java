package dev.asterism.executor.kernel;

import dev.asterism.storage.vector.FlatVector;

/**
 * One operation over whole vectors, for one thread. It never fails on the slot of a NULL, and throws {@link
 * ArithmeticException} when a result does not fit its type.
 */
public interface Kernel {
    FlatVector apply(Arguments arguments);
}
