package dev.asterism.engine.cache;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the values used most recently, up to a total weight. Threads may share it. */
final class BoundedCache<K, V> {
    /** So that one huge entry cannot push out all the others. */
    private static final int MIN_ENTRIES = 16;

    private record Weighed<V>(V value, int weight) {}

    private final Map<K, Weighed<V>> entries = new LinkedHashMap<>(16, 0.75f, true);
    private final long capacity;
    private long totalWeight;

    BoundedCache(long capacity) {
        this.capacity = capacity;
    }

    synchronized @Nullable V get(K key) {
        Weighed<V> entry = entries.get(key);
        return entry == null ? null : entry.value();
    }

    /** The most that one value may weigh. */
    long heaviest() {
        return capacity / MIN_ENTRIES;
    }

    synchronized void put(K key, V value, int weight) {
        if (weight > heaviest()) {
            return;
        }
        Weighed<V> replaced = entries.put(key, new Weighed<>(value, weight));
        totalWeight += weight - (replaced == null ? 0 : replaced.weight());
        Iterator<Weighed<V>> oldestFirst = entries.values().iterator();
        while (totalWeight > capacity) {
            totalWeight -= oldestFirst.next().weight();
            oldestFirst.remove();
        }
    }
}
