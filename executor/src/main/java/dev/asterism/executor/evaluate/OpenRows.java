package dev.asterism.executor.evaluate;

import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Rows;
import org.jspecify.annotations.Nullable;

/** The rows of a batch that earlier operands have left undecided. Positions count within those rows. */
final class OpenRows {
    private final Batch whole;
    private final int[] rows;
    private int count;
    private @Nullable Batch batch;

    OpenRows(Batch whole) {
        this.whole = whole;
        this.count = whole.rowCount();
        this.rows = Rows.range(0, count);
        this.batch = whole;
    }

    int count() {
        return count;
    }

    /** The open rows alone. */
    Batch batch() {
        if (batch == null) {
            batch = whole.select(rows, count);
        }
        return batch;
    }

    /** The rows of the whole batch, by position. Entries past {@link #count} mean nothing. */
    int[] rows() {
        return rows;
    }

    /** The row of the whole batch at a position. */
    int row(int position) {
        return rows[position];
    }

    /** Keeps only the rows at some ascending positions. */
    void keep(int[] positions, int kept) {
        if (kept < count) {
            if (count == rows.length) {
                // While every row is open, a position is its row.
                System.arraycopy(positions, 0, rows, 0, kept);
            } else {
                for (int i = 0; i < kept; i++) {
                    rows[i] = rows[positions[i]];
                }
            }
            count = kept;
            batch = null;
        }
    }

    /** Closes the rows at some positions, and changes each of those entries to its row of the whole batch. */
    void close(int[] positions, int closed) {
        if (closed == 0) {
            return;
        }
        for (int i = 0; i < closed; i++) {
            int position = positions[i];
            positions[i] = rows[position];
            rows[position] = -1;
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += ~row >>> 31;
        }
        count = kept;
        batch = null;
    }
}
