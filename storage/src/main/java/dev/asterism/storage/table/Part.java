package dev.asterism.storage.table;

import dev.asterism.storage.extent.RowSet;

/** An extent or a tail, with its delete markers. */
public record Part(RowSet rows, RowMask deleted) {
    public static Part of(RowSet rows) {
        return new Part(rows, RowMask.empty(rows.blockRows()));
    }

    public long id() {
        return rows.id();
    }

    public int liveCount() {
        return rows.rowCount() - deleted.count();
    }

    public RowMask live() {
        return RowMask.first(rows.rowCount(), rows.blockRows()).minus(deleted);
    }

    public boolean isTail() {
        return rows instanceof TailRows;
    }

    public Part withDeleted(RowMask more) {
        return new Part(rows, deleted.union(more));
    }
}
