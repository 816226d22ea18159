package dev.asterism.executor.window;

import dev.asterism.executor.sort.RowBuffer;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Consecutive rows of a sorted buffer, as batches. The first few are kept, so their columns are gathered only once. */
final class SortedRows {
    private static final int KEPT_BATCHES = 8;

    private final RowBuffer rows;
    private final int[] ids;
    private final int first;
    private final int size;
    private final int batchRows;
    private final List<Batch> kept;

    SortedRows(RowBuffer rows, int[] ids, int first, int size, int batchRows) {
        this.rows = rows;
        this.ids = ids;
        this.first = first;
        this.size = size;
        this.batchRows = batchRows;
        kept = IntStream.range(0, Math.min(KEPT_BATCHES, batchCount()))
                .mapToObj(this::newBatch)
                .toList();
    }

    int size() {
        return size;
    }

    /** All the batches but the last are full. */
    int batchCount() {
        return (size + batchRows - 1) / batchRows;
    }

    Batch batch(int number) {
        return number < kept.size() ? kept.get(number) : newBatch(number);
    }

    BatchReader reader() {
        return new BatchReader() {
            private int served;

            @Override
            public @Nullable Batch next() {
                return served == batchCount() ? null : batch(served++);
            }

            @Override
            public void close() {}
        };
    }

    boolean notDistinct(int channel, int row, int otherRow) {
        return rows.notDistinct(channel, ids[first + row], ids[first + otherRow]);
    }

    private Batch newBatch(int number) {
        int from = number * batchRows;
        return rows.lazyRows(ids, first + from, Math.min(batchRows, size - from));
    }
}
