package dev.asterism.storage.commit;

import dev.asterism.storage.extent.Reordering;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.table.RowMask;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where a rewrite put the rows of one extent or tail. A row's new place follows from how many live rows came
 * before it, and from where sorting, if the table has an order, put the row of that number.
 *
 * @param dropped the rows that were deleted already, and so were left out
 * @param rowsBefore how many rows of the targets came from other sources ahead of this one
 */
public record PositionMap(RowMask dropped, long rowsBefore, Reordering reordering, List<Target> targets) {
    /** One of the rewrite's extents. A map outlives the extents, so it holds only their shape. */
    public record Target(long id, int rowCount, int blockRows) {}

    /** The map of each source, by its id. */
    public static Map<Long, PositionMap> of(List<Part> sources, List<Part> extents, Reordering reordering) {
        List<Target> targets = extents.stream()
                .map(part -> new Target(
                        part.id(), part.rows().rowCount(), part.rows().blockRows()))
                .toList();
        Map<Long, PositionMap> maps = new HashMap<>();
        long rowsBefore = 0;
        for (Part source : sources) {
            maps.put(source.id(), new PositionMap(source.deleted(), rowsBefore, reordering, targets));
            rowsBefore += source.liveCount();
        }
        return maps;
    }

    /** Adds the new places of some rows, none of them dropped, to masks by extent. */
    public void carry(RowMask rows, Map<Long, RowMask> masks) {
        Map<Target, RowMask.Builder> builders = new HashMap<>();
        int nextDropped = dropped.next(0);
        int target = 0;
        long targetStart = 0;
        // What to add to an old position for the number of rows that the writer was given before it.
        long shift = rowsBefore;
        for (int position = rows.next(0); position >= 0; position = rows.next(position + 1)) {
            while (nextDropped >= 0 && nextDropped < position) {
                shift--;
                nextDropped = dropped.next(nextDropped + 1);
            }
            long place = reordering.placeOf(position + shift);
            while (place < targetStart) {
                targetStart -= targets.get(--target).rowCount();
            }
            while (place - targetStart >= targets.get(target).rowCount()) {
                targetStart += targets.get(target++).rowCount();
            }
            builders.computeIfAbsent(targets.get(target), each -> new RowMask.Builder(each.blockRows()))
                    .add((int) (place - targetStart));
        }
        builders.forEach((each, builder) -> masks.merge(each.id(), builder.build(), RowMask::union));
    }
}
