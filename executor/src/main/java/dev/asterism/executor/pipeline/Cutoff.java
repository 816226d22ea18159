package dev.asterism.executor.pipeline;

import dev.asterism.executor.plan.SortKey;
import dev.asterism.storage.vector.Batch;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The last row that a sort with a limit would return so far. The sort's threads tighten it, and a scan below them drops
 * what comes after it. Of rows with equal keys, the one that the input would have given first wins.
 */
public final class Cutoff {
    private final List<SortKey> order;
    private volatile @Nullable Row row;

    /**
     * A row to beat.
     *
     * @param keys one flat column for each key of the order
     * @param place that of its morsel in the input's own order
     */
    public record Row(Batch keys, int place) {}

    public Cutoff(List<SortKey> order) {
        this.order = order;
    }

    public SortKey firstKey() {
        return order.get(0);
    }

    /** Whether a row that ties on the first key may still win by another. */
    public boolean hasMoreKeys() {
        return order.size() > 1;
    }

    /** Null until enough rows have been seen. */
    public @Nullable Row row() {
        return row;
    }

    /** Takes a row in place of the present one, unless the test says that it does not come before that. */
    public synchronized void tighten(Row better, Predicate<Row> comesBefore) {
        Row present = row;
        if (present == null || comesBefore.test(present)) {
            row = better;
        }
    }
}
