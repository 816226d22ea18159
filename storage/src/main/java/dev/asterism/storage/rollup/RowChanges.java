package dev.asterism.storage.rollup;

import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.extent.RowSet;
import dev.asterism.storage.extent.Slice;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.table.RowMask;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.table.TailRows;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The rows that only one of two versions of a table has, by part. Either version may be the earlier. */
public final class RowChanges {
    /** A column that no table has. In an excerpt, it is 1 for a row that was added and -1 for one that was removed. */
    public static final ColumnDefinition SIGN = sign(1);

    /**
     * Rows that are fewer than this share of their part, or than a block, are copied. A scan would spend its time passing
     * over the others.
     */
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

    private static ColumnDefinition sign(long value) {
        return new ColumnDefinition(Integer.MAX_VALUE - 1, "$sign", DataType.INTEGER, false, null, null, null, value);
    }

    private static void addMissing(TableState table, TableState other, Map<Long, RowMask> missing) {
        for (Part part : table.parts().all()) {
            Part twin = other.parts().find(part.id());
            if (part.equals(twin)) {
                continue;
            }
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
        long count = 0;
        for (RowMask mask : masks.values()) {
            count += mask.count();
        }
        return count;
    }

    public boolean hasRemovals() {
        return !removed.isEmpty();
    }

    /** Whether a third version has every row that these two share and that has not been touched. */
    public boolean areOthersIn(TableData third) {
        Map<Long, RowMask> missing = new HashMap<>();
        addMissing(after, (TableState) third, missing);
        return missing.entrySet().stream().allMatch(part -> {
            RowMask changed = added.get(part.getKey());
            return changed != null && part.getValue().minus(changed).isEmpty();
        });
    }

    /** Counts some rows of the second version as added, and as removed too if the first has them. Ids of other rows are passed over. */
    public void touch(long[] rowIds) {
        masksOf(Arrays.stream(rowIds).filter(this::isInAfter).toArray(), after).forEach((id, touched) -> {
            RowMask known = added.get(id);
            RowMask common = known == null ? touched : touched.minus(known);
            if (!common.isEmpty()) {
                added.merge(id, common, RowMask::union);
                removed.merge(id, common, RowMask::union);
            }
        });
    }

    private boolean isInAfter(long rowId) {
        Part part = after.parts().find(RowSet.idOf(rowId));
        int position = RowSet.positionOf(rowId);
        return part != null
                && position < part.rows().rowCount()
                && !part.deleted().contains(position);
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

    /** The removed rows, as a table of their own that has no keys, some of the columns, and lastly {@link #SIGN}. */
    public TableData removed(TableDefinition as) {
        return new Excerpt(as.withColumn(sign(-1))).take(before, removed, -1).finish();
    }

    public TableData added(TableDefinition as) {
        return new Excerpt(as).take(after, added, 1).finish();
    }

    /** The removed rows and the added ones, as one such table if they are few, and else as two. */
    public List<TableData> all(TableDefinition as) {
        return count(removed) <= Math.min(MOST_COPIED, space.blockRows())
                ? List.of(new Excerpt(as)
                        .take(before, removed, -1)
                        .take(after, added, 1)
                        .finish())
                : List.of(removed(as), added(as));
    }

    /** Rows that are not copied stay in their parts, where they read the sign as the definition's fill value. */
    private final class Excerpt {
        private final TableDefinition definition;
        private final List<Part> masked = new ArrayList<>();
        private final List<Slice> copies = new ArrayList<>();
        private int room = MOST_COPIED;

        Excerpt(TableDefinition definition) {
            this.definition = definition;
        }

        Excerpt take(TableState table, Map<Long, RowMask> masks, long sign) {
            masks.forEach((id, mask) -> {
                RowSet rows = table.parts().get(id).rows();
                if (mask.count() <= Math.min(room, Math.max(space.blockRows(), rows.rowCount() / SPARSE))) {
                    room -= mask.count();
                    copies.add(copy(table, rows, mask, sign));
                } else {
                    masked.add(new Part(rows, Part.of(rows).live().minus(mask)));
                }
            });
            return this;
        }

        private Slice copy(TableState table, RowSet rows, RowMask mask, long sign) {
            long[] rowIds = new long[mask.count()];
            for (int i = 0, position = -1; i < rowIds.length; i++) {
                position = mask.next(position + 1);
                rowIds[i] = rows.rowId(position);
            }
            List<FlatVector> columns = new ArrayList<>();
            for (ColumnDefinition column :
                    definition.columns().subList(0, definition.columns().size() - 1)) {
                columns.add(table.fetch(column.id(), rowIds, rowIds.length));
            }
            long[] signs = new long[rowIds.length];
            Arrays.fill(signs, sign);
            columns.add(new LongVector(signs, signs.length, null));
            return new Slice(columns, 0, rowIds.length);
        }

        TableData finish() {
            TableState empty = TableState.empty(definition);
            TableState rows = empty.withParts(empty.parts().plus(masked));
            return copies.isEmpty()
                    ? rows
                    : rows.withTailRows(space.newId(), false, rows.columnIds(), copies, space.blockRows());
        }
    }
}
