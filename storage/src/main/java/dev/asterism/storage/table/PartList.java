package dev.asterism.storage.table;

import dev.asterism.storage.block.SortedBlocks;
import dev.asterism.storage.extent.RowSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's parts in the order of insertion, which can also be found by id. Immutable. */
public final class PartList {
    static final PartList EMPTY = of(List.of());

    private final List<Part> parts;
    private final long[] sortedIds;
    /** For each sorted id, its part's place. */
    private final int[] places;

    private PartList(List<Part> parts, long[] sortedIds, int[] places) {
        this.parts = parts;
        this.sortedIds = sortedIds;
        this.places = places;
    }

    private static PartList of(List<Part> parts) {
        long[] sortedIds = parts.stream().mapToLong(Part::id).sorted().toArray();
        int[] places = new int[sortedIds.length];
        for (int place = 0; place < places.length; place++) {
            places[Arrays.binarySearch(sortedIds, parts.get(place).id())] = place;
        }
        return new PartList(parts, sortedIds, places);
    }

    public List<Part> all() {
        return Collections.unmodifiableList(parts);
    }

    public @Nullable Part find(long id) {
        int found = SortedBlocks.countBelow(sortedIds, sortedIds.length, id);
        return found == sortedIds.length || sortedIds[found] != id ? null : parts.get(places[found]);
    }

    public Part get(long id) {
        Part part = find(id);
        if (part == null) {
            throw new IllegalArgumentException("the table has no extent or tail " + id);
        }
        return part;
    }

    public @Nullable Part last() {
        return parts.isEmpty() ? null : parts.get(parts.size() - 1);
    }

    public boolean isLive(long rowId) {
        Part part = find(RowSet.idOf(rowId));
        return part != null && !part.deleted().contains(RowSet.positionOf(rowId));
    }

    public PartList plus(List<Part> added) {
        return added.isEmpty()
                ? this
                : of(Stream.concat(parts.stream(), added.stream()).toList());
    }

    /** Puts a later version of one part in its place. */
    PartList with(Part part) {
        List<Part> changed = new ArrayList<>(parts);
        changed.set(places[Arrays.binarySearch(sortedIds, part.id())], part);
        return new PartList(changed, sortedIds, places);
    }

    public PartList withDeleted(Map<Long, RowMask> masks) {
        List<Part> changed = new ArrayList<>(parts);
        masks.forEach((id, mask) -> changed.set(places[Arrays.binarySearch(sortedIds, id)], get(id).withDeleted(mask)));
        return new PartList(changed, sortedIds, places);
    }

    /** Takes some parts out, and puts others where the first of them was. */
    public PartList replace(List<Part> sources, List<Part> targets) {
        Set<Long> gone = sources.stream().map(Part::id).collect(Collectors.toSet());
        List<Part> changed = new ArrayList<>();
        for (Part part : parts) {
            if (part.id() == sources.get(0).id()) {
                changed.addAll(targets);
            } else if (!gone.contains(part.id())) {
                changed.add(part);
            }
        }
        return of(changed);
    }
}
