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
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A transaction's private state and files, on top of the committed state that it started from. */
public final class Workspace implements AutoCloseable {
    /** A commit copies its tails twice, so together they take at most this share of the budget. */
    private static final int TAILS_SHARE = 8;

    private final ExtentSpace space;
    private final DatabaseState base;
    private final PrivateFiles files;
    private final Map<Long, Held> heldByTable = new HashMap<>();
    private long tailBytes;
    private long markerBytes;
    private DatabaseState state;
    private Runnable checkCancelled = () -> {};

    private record Held(long tailBytes, long markerBytes) {
        static final Held NOTHING = new Held(0, 0);
    }

    public Workspace(ExtentSpace space, DatabaseState base) {
        this.space = space;
        this.base = base;
        this.state = base;
        this.files = new PrivateFiles(space);
    }

    public DatabaseState state() {
        return state;
    }

    /** Holds every file that a finished statement made, until a commit takes it. */
    public Scratch files() {
        return files.all();
    }

    /** Keeps the files of the present state until the result is released. */
    public PrivateFiles.Generation holdFiles() {
        return files.hold();
    }

    /** Removes the files that only states which nobody holds any more had. */
    public void removeSupersededFiles() {
        files.removeSuperseded();
    }

    /** Whether a commit would add rows to a tail. */
    public boolean hasTails() {
        return tailBytes > 0;
    }

    public void onProgress(Runnable checkCancelled) {
        this.checkCancelled = checkCancelled;
    }

    /** The heap that the private tails and delete markers of the changed tables take. */
    public long heldBytes() {
        return tailBytes + markerBytes;
    }

    /** Measures a table that has changed, or is gone. */
    private void measure(long tableId) {
        TableState table = state.find(tableId);
        TableState committed = base.find(tableId);
        long tails = 0;
        long markers = 0;
        for (Part part : table == null ? List.<Part>of() : table.parts().all()) {
            Part before = committed == null ? null : committed.parts().find(part.id());
            if (before == null && part.rows() instanceof TailRows tail) {
                tails += tail.heapBytes() - tail.bytes();
            }
            long marked = (long) part.deleted().count()
                    - (before == null ? 0 : before.deleted().count());
            markers += Math.min(part.rows().rowCount(), marked * part.rows().blockRows()) / Byte.SIZE;
        }
        Held old = Objects.requireNonNullElse(heldByTable.put(tableId, new Held(tails, markers)), Held.NOTHING);
        tailBytes += tails - old.tailBytes();
        markerBytes += markers - old.markerBytes();
    }

    /** Returns to a state whose files are held. */
    public void restore(DatabaseState earlier, PrivateFiles.Generation earlierFiles) {
        files.moveTo(earlierFiles);
        setState(earlier);
    }

    private void setState(DatabaseState next) {
        DatabaseState before = state;
        state = next;
        next.changedSince(before).forEach(this::measure);
        next.newSince(before).stream()
                .filter(table -> before.find(table.id()) == null)
                .forEach(table -> measure(table.id()));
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
        files.advance(base, to, scratch);
        setState(to);
        files.removeSuperseded();
    }

    /**
     * Keeps a long transaction's memory, files and searches bounded after a statement has changed some tables. It seals its
     * tails once they are large, alone or together, or hold many dead rows; rewrites its extents that are mostly dead; and
     * merges its runs. Committed parts and runs stay as they
     * are, so that the commit can tell what is new.
     */
    DatabaseState settle(DatabaseState changed, Collection<Long> tableIds, Scratch scratch) {
        boolean sealsAll =
                tailBytes > Math.max(TailRows.DUE_BYTES, space.cache().pool().capacity() / TAILS_SHARE);
        DatabaseState settled = changed;
        for (TableState table : sealsAll
                ? changed.newSince(base)
                : tableIds.stream().map(changed::table).toList()) {
            settled = settled.with(settle(table, sealsAll, scratch));
        }
        return settled;
    }

    private TableState settle(TableState table, boolean sealsAll, Scratch scratch) {
        TableState committed = base.find(table.id());
        List<Part> tails = new ArrayList<>();
        List<Part> rewritten = new ArrayList<>();
        long rows = 0;
        long bytes = 0;
        long dead = 0;
        for (Part part : table.parts().all()) {
            if (committed != null && committed.parts().find(part.id()) != null) {
                continue;
            }
            if (part.rows() instanceof TailRows tail) {
                tails.add(part);
                rows += tail.rowCount();
                bytes += tail.bytes();
                dead += part.deleted().count();
            } else if (part.deleted().count() > part.liveCount()) {
                rewritten.add(part);
            }
        }
        if (sealsAll || rows >= space.tailRows() || bytes >= TailRows.DUE_BYTES || dead > space.blockRows() / 2) {
            rewritten.addAll(tails);
        }
        TableState settled = table;
        for (Part part : rewritten) {
            List<Part> extents = TableFiles.rewrite(table, List.of(part), new Reordering(), scratch);
            settled = settled.withParts(settled.parts().replace(List.of(part), extents));
            settled = TableFiles.indexAll(settled, extents, scratch);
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
