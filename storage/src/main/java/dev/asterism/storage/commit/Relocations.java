package dev.asterism.storage.commit;

import dev.asterism.storage.table.RowMask;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A link in the chain of rewrites. A version holds the link that was last when it was made, and reaches the later ones
 * from there. So a position map lives exactly as long as some snapshot is older than it. Guarded by the commit lock.
 */
final class Relocations {
    private final Map<Long, PositionMap> maps;
    private @Nullable Relocations next;

    Relocations(Map<Long, PositionMap> maps) {
        this.maps = maps;
    }

    Relocations append(Map<Long, PositionMap> later) {
        Relocations link = new Relocations(later);
        next = link;
        return link;
    }

    /** Where some rows are after every later rewrite; null if one was deleted, and so left out, on the way. */
    @Nullable
    Map<Long, RowMask> follow(Map<Long, RowMask> rows) {
        Map<Long, RowMask> current = rows;
        for (Relocations link = next; link != null && !current.isEmpty(); link = link.next) {
            Map<Long, RowMask> moved = new LinkedHashMap<>();
            for (Map.Entry<Long, RowMask> entry : current.entrySet()) {
                PositionMap map = link.maps.get(entry.getKey());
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
}
