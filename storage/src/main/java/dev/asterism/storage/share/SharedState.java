package dev.asterism.storage.share;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.extent.RowSet;
import dev.asterism.storage.snapshot.Segment;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.TableState;
import java.util.List;

/** One state of a database, read by a process that does not own it. Nothing here keeps its files alive. */
public final class SharedState implements Snapshot {
    private final DatabaseState state;

    SharedState(DatabaseState state) {
        this.state = state;
    }

    @Override
    public Catalog catalog() {
        return state.catalog();
    }

    @Override
    public TableData data(long tableId) {
        return state.table(tableId);
    }

    /** Some of the segments that {@link #data} gives for a table, for {@link SharedFolder#open} in any process. */
    public Excerpt excerpt(long tableId, List<Segment> segments) {
        TableState table = state.table(tableId);
        return Excerpt.of(
                table,
                segments.stream()
                        .map(segment -> table.parts().get(RowSet.idOf(segment.firstRowId(0))))
                        .toList());
    }

    @Override
    public void close() {}
}
