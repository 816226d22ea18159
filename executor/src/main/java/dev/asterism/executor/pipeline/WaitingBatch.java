package dev.asterism.executor.pipeline;

import dev.asterism.storage.vector.Batch;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A compact batch that waits for its reader: on the heap, on a shelf, or both. One thread uses it at a time. */
public final class WaitingBatch {
    private final int rowCount;
    private final long bytes;
    private @Nullable Batch rows;
    private Shelf.@Nullable Item item;

    public WaitingBatch(Batch rows) {
        this.rows = rows;
        rowCount = rows.rowCount();
        bytes = rows.retainedBytes();
    }

    public int rowCount() {
        return rowCount;
    }

    /** What it takes when it is on the heap. */
    public long bytes() {
        return bytes;
    }

    public boolean isOnHeap() {
        return rows != null;
    }

    /** The rows, which are on the heap from now on. */
    public Batch rows() {
        if (rows == null) {
            rows = Objects.requireNonNull(item).read();
        }
        return rows;
    }

    /** Leaves the heap, if the shelf has room. */
    public void moveTo(Shelf shelf) {
        if (item == null) {
            item = shelf.put(Objects.requireNonNull(rows));
        }
        if (item != null) {
            rows = null;
        }
    }

    public void discard() {
        if (item != null) {
            item.remove();
            item = null;
        }
    }
}
