package dev.asterism.storage.commit;

import dev.asterism.storage.table.Part;
import dev.asterism.storage.table.RowMask;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where a rewrite put the rows of one extent or tail. It keeps their order, so a row's new place follows from how many
 * live rows came before it.
 *
 * @param dropped the rows that were deleted already, and so were left out
 * @param rowsBefore how many rows of the targets came from other sources ahead of this one
 */
public record PositionMap(RowMask dropped, long rowsBefore, List<Target> targets) {
    /** One of the rewrite's extents. A map outlives the extents, so it holds only their shape. */
    public record Target(long id, int rowCount, int blockRows) {}

    /** The map of each source, by its id. */
    public static Map<Long, PositionMap> of(List<Part> sources, List<Part> extents) {
        List<Target> targets = extents.stream()
                .map(part -> new Target(
                        part.id(), part.rows().rowCount(), part.rows().blockRows()))
                .toList();
        Map<Long, PositionMap> maps = new HashMap<>();
        long rowsBefore = 0;
        for (Part source : sources) {
            maps.put(source.id(), new PositionMap(source.deleted(), rowsBefore, targets));
            rowsBefore += source.liveCount();
        }
        return maps;
    }

    /** Adds the new places of some rows, none of them dropped, to masks by extent. */
    public void carry(RowMask rows, Map<Long, RowMask> masks) {
        Map<Target, RowMask.Builder> builders = new HashMap<>();
        int nextDropped = dropped.next(0);
        int target = 0;
        // What to add to an old position for its place in the present target.
        long shift = rowsBefore;
        for (int position = rows.next(0); position >= 0; position = rows.next(position + 1)) {
            while (nextDropped >= 0 && nextDropped < position) {
                shift--;
                nextDropped = dropped.next(nextDropped + 1);
            }
            while (position + shift >= targets.get(target).rowCount()) {
                shift -= targets.get(target++).rowCount();
            }
            builders.computeIfAbsent(targets.get(target), each -> new RowMask.Builder(each.blockRows()))
                    .add((int) (position + shift));
        }
        builders.forEach((each, builder) -> masks.merge(each.id(), builder.build(), RowMask::union));
    }
}
