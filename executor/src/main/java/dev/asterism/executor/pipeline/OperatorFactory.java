package dev.asterism.executor.pipeline;

import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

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

    /**
     * Lets this node give first the morsels that are likely to lead a sort, and drop the rows that come after the sort's
     * cutoff. The channel is the sort's first key. Call it before counting morsels or making operators.
     *
     * @return for each morsel, its place in the order that the morsels would otherwise have had
     */
    default IntUnaryOperator visitBestFirst(int channel, Cutoff cutoff) {
        return IntUnaryOperator.identity();
    }

    /** Lets a scan offer whole blocks to a summary, and leave out those that it takes. Call it before making operators. */
    default void summarize(BlockSummary summary) {}

    /** Null unless the rows are those of a scan, which a consumer may take as they are stored. */
    default @Nullable StoredInput stored() {
        return null;
    }

    /** Releases this node's state and closes its inputs. Closing twice is harmless. */
    @Override
    void close();
}
