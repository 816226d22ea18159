package dev.asterism.storage.table;

import dev.asterism.storage.extent.RowSet;
import dev.asterism.storage.vector.LongVector;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** Collects row ids of one table into a mask for each of its parts. */
public final class RowMarks {
    private final PartList parts;
    private final Map<Long, RowMask.Builder> builders = new LinkedHashMap<>();
    private RowMask.Builder builder = new RowMask.Builder(1);
    private long firstId;
    private long endId;

    public RowMarks(PartList parts) {
        this.parts = parts;
    }

    public void add(long rowId) {
        moveTo(rowId);
        builder.add((int) (rowId - firstId));
    }

    public void addAll(LongVector rowIds) {
        long[] ids = rowIds.values();
        int next = 0;
        while (next < rowIds.size()) {
            moveTo(ids[next]);
            next = builder.addWithinBlock(ids, next, rowIds.size(), firstId, (int) (endId - firstId));
        }
    }

    private void moveTo(long rowId) {
        if (rowId < firstId || rowId >= endId) {
            RowSet rows = parts.get(RowSet.idOf(rowId)).rows();
            Objects.checkIndex(RowSet.positionOf(rowId), rows.rowCount());
            builder = builders.computeIfAbsent(rows.id(), id -> new RowMask.Builder(rows.blockRows()));
            firstId = rows.rowId(0);
            endId = firstId + rows.rowCount();
        }
    }

    /** The marked rows that are not deleted yet, by part. */
    public Map<Long, RowMask> build() {
        Map<Long, RowMask> masks = new LinkedHashMap<>();
        builders.forEach((id, marked) -> {
            RowMask mask = marked.build().minus(parts.get(id).deleted());
            if (!mask.isEmpty()) {
                masks.put(id, mask);
            }
        });
        return masks;
    }
}
