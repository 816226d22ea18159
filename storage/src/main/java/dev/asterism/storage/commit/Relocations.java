package dev.asterism.storage.commit;

import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.extent.Reordering;
import dev.asterism.storage.table.RowMask;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A link in the chain of rewrites. A version holds the link that was last when it was made, and reaches the later ones
 * from there. So a link's position maps are needed exactly as long as some snapshot is older than it. They count against
 * the budget, and {@link #spill} moves them to a file.
 */
final class Relocations {
    /** A map without its markers and its reordering. */
    private static final int MAP_BYTES = 256;

    private final ExtentSpace space;
    private Map<Long, PositionMap> maps;
    private long countedBytes;
    private @Nullable PositionMapFile file;
    /** Guarded by the commit lock. */
    private @Nullable Relocations next;

    Relocations(ExtentSpace space, Map<Long, PositionMap> maps) {
        this.space = space;
        this.maps = maps;
    }

    void append(Relocations later) {
        next = later;
    }

    /** Starts counting the maps against the budget. */
    synchronized void count() {
        countedBytes = maps.values().stream()
                        .mapToLong(map -> MAP_BYTES + map.dropped().retainedBytes())
                        .sum()
                + maps.values().stream()
                        .map(PositionMap::reordering)
                        .distinct()
                        .mapToLong(Reordering::retainedBytes)
                        .sum();
        space.cache().pool().changeCommitted(countedBytes);
    }

    synchronized long countedBytes() {
        return countedBytes;
    }

    synchronized void spill() {
        if (!maps.isEmpty()) {
            file = PositionMapFile.write(space, maps);
            forgetMaps();
        }
    }

    /** For when no snapshot is older than this link. */
    synchronized void release() {
        forgetMaps();
        if (file != null) {
            file.delete();
            file = null;
        }
    }

    private void forgetMaps() {
        maps = Map.of();
        long bytes = countedBytes;
        countedBytes = 0;
        space.cache().pool().changeCommitted(-bytes);
    }

    /** Where some rows are after every later rewrite; null if one was deleted, and so left out, on the way. */
    @Nullable
    Map<Long, RowMask> follow(Map<Long, RowMask> rows) {
        Map<Long, RowMask> current = rows;
        for (Relocations link = next; link != null && !current.isEmpty(); link = link.next) {
            Map<Long, PositionMap> maps = link.mapsOf(current.keySet());
            Map<Long, RowMask> moved = new LinkedHashMap<>();
            for (Map.Entry<Long, RowMask> entry : current.entrySet()) {
                PositionMap map = maps.get(entry.getKey());
                if (map == null) {
                    moved.put(entry.getKey(), entry.getValue());
                } else if (entry.getValue().intersects(map.dropped())) {
                    return null;
                } else {
                    map.carry(entry.getValue(), moved);
                }
            }
            current = moved;
        }
        return current;
    }

    private synchronized Map<Long, PositionMap> mapsOf(Set<Long> partIds) {
        return file == null ? maps : file.read(partIds);
    }
}
