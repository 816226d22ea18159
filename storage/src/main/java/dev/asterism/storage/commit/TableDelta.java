package dev.asterism.storage.commit;

import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.index.Run;
import dev.asterism.storage.journal.TableEdits;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.table.PartList;
import dev.asterism.storage.table.RowMask;
import dev.asterism.storage.table.RowSelection;
import dev.asterism.storage.table.TableFiles;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.table.TailRows;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a transaction did to one table, apart from the version that it did it to. */
final class TableDelta {
    /** Deeper than this a committed tail does not grow, even if nothing seals it. */
    private static final int MAX_TAIL_FACTOR = 4;

    private final TableState own;
    /** Null when the transaction made the table or replaced its rows. */
    private final @Nullable TableState base;

    private final List<Part> added = new ArrayList<>();
    private Map<Long, RowMask> deleted = new LinkedHashMap<>();
    private final Map<List<Integer>, List<Run>> runs = new LinkedHashMap<>();
    /** The indexes that the transaction built, whose runs replace any others. */
    private final Set<List<Integer>> built = new HashSet<>();

    TableDelta(@Nullable TableState start, TableState own) {
        this.own = own;
        this.base = start != null && start.epoch() == own.epoch() ? start : null;
        for (Part part : own.parts().all()) {
            Part old = base == null ? null : base.parts().find(part.id());
            if (old == null) {
                added.add(part);
            } else if (old.deleted().count() != part.deleted().count()) {
                deleted.put(part.id(), part.deleted().minus(old.deleted()));
            }
        }
        own.indexes().forEach(this::compareRuns);
    }

    private void compareRuns(List<Integer> columnIds, List<Run> ownRuns) {
        List<Run> older = base == null ? null : base.indexes().get(columnIds);
        if (older == null || !ownRuns.containsAll(older)) {
            built.add(columnIds);
            runs.put(columnIds, ownRuns);
        } else if (ownRuns.size() > older.size()) {
            runs.put(
                    columnIds,
                    ownRuns.stream().filter(run -> !older.contains(run)).toList());
        }
    }

    long tableId() {
        return own.id();
    }

    boolean replacesRows() {
        return base == null;
    }

    boolean buildsIndex() {
        return !built.isEmpty();
    }

    List<RowSelection> inserted() {
        return RowSelection.live(added);
    }

    Map<Long, RowMask> deleted() {
        return deleted;
    }

    Map<List<Integer>, List<Run>> runs() {
        return runs;
    }

    /**
     * Moves this onto the latest version of the table, and returns that as it will be, though with the new rows still
     * in the transaction's own tails.
     */
    TableState moveOnto(TableState latest, Relocations since, Scratch scratch) {
        if (base == null) {
            return own;
        }
        Map<Long, RowMask> moved = since.follow(deleted);
        if (moved == null
                || moved.entrySet().stream()
                        .anyMatch(rows -> rows.getValue()
                                .intersects(latest.parts().get(rows.getKey()).deleted()))) {
            throw Conflicts.row(own.definition().name());
        }
        deleted = moved;
        TableState table = latest.withParts(latest.parts().plus(added)).withDeleted(deleted);
        for (List<Integer> columnIds : built) {
            // Compaction may have made extents that the transaction's new index has never seen.
            PartList seen = base.parts();
            List<Part> unseen = latest.parts().all().stream()
                    .filter(part -> seen.find(part.id()) == null)
                    .toList();
            table = table.withRuns(columnIds, own.runs(columnIds))
                    .plusRuns(columnIds, TableFiles.index(table, unseen, columnIds, scratch));
            runs.put(columnIds, table.runs(columnIds));
        }
        for (List<Integer> columnIds : runs.keySet()) {
            if (!built.contains(columnIds)) {
                table = table.plusRuns(columnIds, runs.getOrDefault(columnIds, List.of()));
                PartList parts = table.parts();
                runs.computeIfPresent(columnIds, (ids, added) -> Run.within(added, id -> parts.find(id) != null));
            }
        }
        return table;
    }

    /** The log's form of this, for the latest version of the table. */
    Stored.TableEdit encode(TableState latest, Scratch scratch) {
        Stored.TableEdit.Builder edit =
                Stored.TableEdit.newBuilder().setTableId(own.id()).setCleared(base == null);
        ExtentSpace space = scratch.space();
        TailRows open = base == null ? null : latest.openTail(true);
        boolean hasRoom = open != null
                && open.rowCount() < MAX_TAIL_FACTOR * space.tailRows()
                && open.bytes() < MAX_TAIL_FACTOR * TailRows.DUE_BYTES;
        long tailId = open != null && hasRoom ? open.id() : 0;
        for (Part part : added) {
            if (part.rows() instanceof Extent extent) {
                TableEdits.addExtent(edit, extent);
                TableEdits.addDeletion(edit, part.id(), part.deleted());
                tailId = 0;
            } else if (part.liveCount() > 0) {
                tailId = tailId == 0 ? space.newId() : tailId;
                addTailRows(edit, tailId, part, scratch);
            }
        }
        deleted.forEach((partId, rows) -> TableEdits.addDeletion(edit, partId, rows));
        runs.forEach((columnIds, each) -> TableEdits.addRuns(edit, columnIds, each, built.contains(columnIds)));
        return edit.build();
    }

    private void addTailRows(Stored.TableEdit.Builder edit, long tailId, Part part, Scratch scratch) {
        List<Integer> columnIds = own.columnIds();
        own.read(
                List.of(new RowSelection(part.id(), 0, null)),
                columnIds,
                scratch,
                (columns, rowIds) -> TableEdits.addTailRows(edit, tailId, columnIds, columns));
    }
}
