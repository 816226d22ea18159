package dev.asterism.engine.cache;

import dev.asterism.storage.cache.BoundedCache;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;

/** Keeps a few values under each key, the newest first, within a share of the heap. Threads may share it. */
final class Variants<K, V> {
    private static final long CAPACITY_BYTES =
            Math.max(5 << 20, Math.min(80 << 20, Runtime.getRuntime().maxMemory() / 64));

    /** A long statement saves the most work, so one key may take this share. */
    private static final int SHARE = 3;

    private final BoundedCache<K, List<V>> lists =
            new BoundedCache<>(CAPACITY_BYTES, CAPACITY_BYTES / SHARE, evicted -> {});
    private final int mostVariants;
    private final ToLongFunction<V> bytes;

    Variants(int mostVariants, ToLongFunction<V> bytes) {
        this.mostVariants = mostVariants;
        this.bytes = bytes;
    }

    boolean hasRoomFor(long valueBytes) {
        return valueBytes <= lists.heaviest();
    }

    List<V> get(K key) {
        return Objects.requireNonNullElse(lists.get(key), List.of());
    }

    /** Keeps a value, unless it is too large, and as many of the older ones as fit beside it. */
    void put(K key, V newest, List<V> older) {
        long total = bytes.applyAsLong(newest);
        if (!hasRoomFor(total)) {
            return;
        }
        List<V> kept = new ArrayList<>(List.of(newest));
        for (V value : older) {
            long more = total + bytes.applyAsLong(value);
            if (kept.size() == mostVariants || !hasRoomFor(more)) {
                break;
            }
            kept.add(value);
            total = more;
        }
        lists.put(key, List.copyOf(kept), (int) total);
    }
}
