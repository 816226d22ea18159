package dev.asterism.executor.pipeline;

/**
 * A plan node opened for one run: what had to happen first, such as building a hash table, has happened. Its rows are
 * those of its morsels, in order, and can be read once.
 */
public interface OperatorFactory extends AutoCloseable {
    /** How many pieces the work has. There may be none. */
    int morselCount();

    /** An operator for one more thread. Called on the thread that drives the pipeline. */
    Operator newOperator();

    /**
     * Asks this node to drop the rows whose value in a {@code LONG} channel is NULL or not in the set. Call it before
     * making operators.
     *
     * @return whether it will; otherwise nothing has changed
     */
    default boolean restrict(int channel, KeySet keys) {
        return false;
    }

    /** Releases this node's state and closes its inputs. Closing twice is harmless. */
    @Override
    void close();
}
