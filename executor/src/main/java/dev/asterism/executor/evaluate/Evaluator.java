package dev.asterism.executor.evaluate;

import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Vector;

/** Computes an expression for every row of a batch. For one thread. */
public interface Evaluator {
    /** A vector of any form, with the batch's rows and the layout of the expression's type. */
    Vector evaluate(Batch batch);
}
