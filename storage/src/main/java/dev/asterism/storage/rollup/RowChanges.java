package dev.asterism.storage.rollup;

import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.extent.RowSet;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.extent.Slice;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.table.RowMask;
import dev.asterism.storage.table.RowSelection;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.table.TailRows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The rows that only one of two versions of a table has, by part. Either version may be the earlier. */
public final class RowChanges {
    /** Rows that are fewer than this share of their part are copied, since a scan would spend its time passing over the others. */
    private static final int SPARSE = 16;

    private static final int MOST_COPIED = 1 << 16;

    private final ExtentSpace space;
    private final TableState before;
    private final TableState after;
    private final Map<Long, RowMask> removed = new LinkedHashMap<>();
    private final Map<Long, RowMask> added = new LinkedHashMap<>();

    RowChanges(ExtentSpace space, TableState before, TableState after) {
        this.space = space;
        this.before = before;
        this.after = after;
        addMissing(before, after, removed);
        addMissing(after, before, added);
    }

    private static void addMissing(TableState table, TableState other, Map<Long, RowMask> missing) {
        for (Part part : table.parts().all()) {
            Part twin = other.parts().find(part.id());
            RowMask rows;
            if (twin == null || !holdsSameRows(part.rows(), twin.rows())) {
                rows = part.live();
            } else if (twin.rows().rowCount() == part.rows().rowCount()) {
                rows = twin.deleted().minus(part.deleted());
            } else {
                rows = part.live().minus(twin.live());
            }
            if (!rows.isEmpty()) {
                missing.put(part.id(), rows);
            }
        }
    }

    /** Whether the positions that both have hold the same rows. */
    private static boolean holdsSameRows(RowSet one, RowSet other) {
        return one instanceof TailRows rows
                ? other instanceof TailRows others && rows.tail().equals(others.tail())
                : one.equals(other);
    }

    /** The rows removed and the rows added. */
    public long count() {
        return count(removed) + count(added);
    }

    private static long count(Map<Long, RowMask> masks) {
        return masks.values().stream().mapToLong(RowMask::count).sum();
    }

    /** Counts some rows of the second version as added, and as removed too if the first has them. */
    public void touch(long[] rowIds) {
        masksOf(rowIds, after).forEach((id, touched) -> {
            RowMask known = added.get(id);
            RowMask common = known == null ? touched : touched.minus(known);
            if (!common.isEmpty()) {
                added.merge(id, common, RowMask::union);
                removed.merge(id, common, RowMask::union);
            }
        });
    }

    /** Some rows of a table, by part. */
    static Map<Long, RowMask> masksOf(long[] rowIds, TableState table) {
        Map<Long, RowMask.Builder> builders = new HashMap<>();
        for (long rowId : rowIds) {
            builders.computeIfAbsent(
                            RowSet.idOf(rowId),
                            id -> new RowMask.Builder(
                                    table.parts().get(id).rows().blockRows()))
                    .add(RowSet.positionOf(rowId));
        }
        Map<Long, RowMask> masks = new HashMap<>();
        builders.forEach((id, builder) -> masks.put(id, builder.build()));
        return masks;
    }

    /** The removed rows, as a table of their own that has some of the columns and no keys. */
    public TableData removed(TableDefinition as) {
        return only(before, removed, as);
    }

    public TableData added(TableDefinition as) {
        return only(after, added, as);
    }

    private TableData only(TableState table, Map<Long, RowMask> masks, TableDefinition as) {
        List<Part> masked = new ArrayList<>();
        Map<Long, RowMask> copied = new LinkedHashMap<>();
        int room = MOST_COPIED;
        for (Map.Entry<Long, RowMask> each : masks.entrySet()) {
            RowSet rows = table.parts().get(each.getKey()).rows();
            RowMask mask = each.getValue();
            if (mask.count() <= Math.min(room, rows.rowCount() / SPARSE)) {
                room -= mask.count();
                copied.put(each.getKey(), mask);
            } else {
                masked.add(new Part(rows, Part.of(rows).live().minus(mask)));
            }
        }
        TableState empty = TableState.empty(as);
        TableState result = empty.withParts(empty.parts().plus(masked));
        List<Slice> slices = new ArrayList<>();
        try (Scratch scratch = new Scratch(space, () -> {})) {
            table.read(
                    RowSelection.exactly(copied),
                    result.columnIds(),
                    scratch,
                    (columns, rowIds) -> slices.add(new Slice(columns, 0, rowIds.length)));
        }
        return slices.isEmpty()
                ? result
                : result.withTailRows(space.newId(), false, result.columnIds(), slices, space.blockRows());
    }
}
