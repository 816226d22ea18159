package dev.asterism.storage.share;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.Part;
import java.util.List;

/** One state of a database, read by a process that does not own it. Nothing here keeps its files alive. */
public final class SharedState {
    private final SharedFolder folder;
    private final DatabaseState state;

    SharedState(SharedFolder folder, DatabaseState state) {
        this.folder = folder;
        this.state = state;
    }

    public Catalog catalog() {
        return state.catalog();
    }

    public TableData data(long tableId) {
        return state.table(tableId);
    }

    /** A table's extents and tails that still have rows, in the order of insertion. */
    public List<Part> parts(long tableId) {
        return state.table(tableId).parts().all().stream()
                .filter(part -> part.liveCount() > 0)
                .toList();
    }

    public ColumnRange range(long tableId, Part part, int columnId) {
        return folder.range(state.table(tableId).definition(), part, columnId);
    }

    /** Some of a table's parts, for {@link SharedFolder#open} in any process. */
    public Excerpt excerpt(long tableId, List<Part> parts) {
        return Excerpt.of(state.table(tableId), parts);
    }
}
