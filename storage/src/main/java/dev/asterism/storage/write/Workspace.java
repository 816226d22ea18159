package dev.asterism.storage.write;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.extent.Reordering;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.index.Run;
import dev.asterism.storage.index.RunWriter;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.table.TableFiles;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.table.TailRows;
import dev.asterism.storage.transaction.TableChange;
import dev.asterism.storage.vector.FlatVector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A transaction's private state and files, on top of the committed state that it started from. */
public final class Workspace implements AutoCloseable {
    private final ExtentSpace space;
    private final DatabaseState base;
    private final Scratch files;
    private final Map<Long, Long> heldBytesByTable = new HashMap<>();
    private long heldBytes;
    private DatabaseState state;
    private Runnable checkCancelled = () -> {};

    public Workspace(ExtentSpace space, DatabaseState base) {
        this.space = space;
        this.base = base;
        this.state = base;
        this.files = new Scratch(space, () -> {});
    }

    public DatabaseState state() {
        return state;
    }

    /** Holds every file that a finished statement made, until a commit takes it. */
    public Scratch files() {
        return files;
    }

    public void onProgress(Runnable checkCancelled) {
        this.checkCancelled = checkCancelled;
    }

    /** The heap that the private tails and delete markers of the changed tables take. */
    public long heldBytes() {
        return heldBytes;
    }

    /** Measures a table that a statement has changed. */
    void measure(TableState table) {
        TableState committed = base.find(table.id());
        long bytes = 0;
        for (Part part : table.parts().all()) {
            Part before = committed == null ? null : committed.parts().find(part.id());
            if (before == null && part.rows() instanceof TailRows tail) {
                bytes += tail.vectors().stream()
                        .mapToLong(FlatVector::retainedBytes)
                        .sum();
            }
            long marked = (long) part.deleted().count()
                    - (before == null ? 0 : before.deleted().count());
            bytes += Math.min(part.rows().rowCount(), marked * part.rows().blockRows()) / Byte.SIZE;
        }
        heldBytes += bytes - Objects.requireNonNullElse(heldBytesByTable.put(table.id(), bytes), 0L);
    }

    public void restore(DatabaseState earlier) {
        state = earlier;
        for (long tableId : List.copyOf(heldBytesByTable.keySet())) {
            TableState table = earlier.find(tableId);
            if (table == null) {
                heldBytes -= Objects.requireNonNull(heldBytesByTable.remove(tableId));
            } else {
                measure(table);
            }
        }
    }

    public void changeCatalog(UnaryOperator<Catalog> change) {
        try (Scratch scratch = newScratch()) {
            advance(state, CatalogChange.apply(state, change.apply(state.catalog()), scratch), scratch);
        }
    }

    public TableChange change(long tableId) {
        return new StatementChange(this, state, tableId, false, newScratch());
    }

    public TableChange replace(TableDefinition table) {
        DatabaseState emptied = state.with(state.table(table.id()).cleared());
        try (Scratch scratch = newScratch()) {
            Catalog catalog = table.equals(state.catalog().table(table.id()))
                    ? state.catalog()
                    : state.catalog().withTable(table);
            return new StatementChange(
                    this, CatalogChange.apply(emptied, catalog, scratch), table.id(), true, newScratch());
        }
    }

    private Scratch newScratch() {
        space.folder().requireWritable();
        return new Scratch(space, checkCancelled);
    }

    /** Takes a statement's result, and those of its files that the result uses. */
    void advance(DatabaseState from, DatabaseState to, Scratch scratch) {
        if (!from.equals(state)) {
            throw new IllegalStateException("the transaction changed while this change was open");
        }
        if (!scratch.isEmpty()) {
            scratch.moveTo(files, to.files());
        }
        state = to;
    }

    /**
     * Keeps a long transaction's memory and searches bounded: seals its tails once they are large or hold many dead rows, and merges its runs.
     * Committed parts and runs stay as they are, so that the commit can tell what is new.
     */
    TableState settle(TableState table, Scratch scratch) {
        TableState committed = base.find(table.id());
        List<Part> tails = new ArrayList<>();
        long rows = 0;
        long bytes = 0;
        long dead = 0;
        for (Part part : table.parts().all()) {
            if (part.rows() instanceof TailRows tail
                    && (committed == null || committed.parts().find(part.id()) == null)) {
                tails.add(part);
                rows += tail.rowCount();
                bytes += tail.bytes();
                dead += part.deleted().count();
            }
        }
        TableState settled = table;
        if (rows >= space.tailRows() || bytes >= TailRows.DUE_BYTES || dead > space.blockRows() / 2) {
            for (Part tail : tails) {
                List<Part> extents = TableFiles.rewrite(table, List.of(tail), new Reordering(), scratch);
                settled = settled.withParts(settled.parts().replace(List.of(tail), extents));
                settled = TableFiles.indexAll(settled, extents, scratch);
            }
        }
        return scratch.isEmpty() ? settled : mergeOwnRuns(settled, committed, scratch);
    }

    private static TableState mergeOwnRuns(TableState table, @Nullable TableState committed, Scratch scratch) {
        TableState merged = table;
        for (List<Integer> columnIds : table.indexes().keySet()) {
            List<Run> older = committed == null ? List.of() : committed.runs(columnIds);
            List<Run> runs = table.runs(columnIds);
            List<Run> own = runs.stream().filter(run -> !older.contains(run)).toList();
            merged = merged.withRuns(
                            columnIds, runs.stream().filter(older::contains).toList())
                    .plusRuns(
                            columnIds, new RunWriter(table.types(columnIds), scratch).tidy(own, table.parts()::isLive));
        }
        return merged;
    }

    /** Removes the files that no commit took. */
    @Override
    public void close() {
        files.close();
    }
}
