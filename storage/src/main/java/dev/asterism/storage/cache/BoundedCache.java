package dev.asterism.storage.cache;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the values used most recently, up to a total weight. A value weighs 1 unless it is given a weight. Threads may
 * share it.
 */
public final class BoundedCache<K, V> {
    /** So that one huge entry cannot push out all the others. */
    private static final int MIN_ENTRIES = 16;

    private record Weighed<V>(V value, int weight) {}

    private final Map<K, Weighed<V>> entries = new LinkedHashMap<>(16, 0.75f, true);
    private final long capacity;
    private final long heaviest;
    private final Consumer<V> onEviction;
    private long totalWeight;

    public BoundedCache(long capacity) {
        this(capacity, value -> {});
    }

    /** The listener is given each value that goes to make room, under the cache's lock. */
    public BoundedCache(long capacity, Consumer<V> onEviction) {
        this(capacity, capacity / MIN_ENTRIES, onEviction);
    }

    /** For values of which one may be worth a large share of the cache. */
    public BoundedCache(long capacity, long heaviest, Consumer<V> onEviction) {
        this.capacity = capacity;
        this.heaviest = Math.max(1, heaviest);
        this.onEviction = onEviction;
    }

    public synchronized @Nullable V get(K key) {
        Weighed<V> entry = entries.get(key);
        return entry == null ? null : entry.value();
    }

    /** All threads get the same value. It is made under the cache's lock, so making it must be quick. */
    public synchronized V computeIfAbsent(K key, Function<K, V> make) {
        V value = get(key);
        if (value == null) {
            value = make.apply(key);
            put(key, value);
        }
        return value;
    }

    /** The most that one value may weigh. A heavier one is not kept. */
    public long heaviest() {
        return heaviest;
    }

    public void put(K key, V value) {
        put(key, value, 1);
    }

    public synchronized void put(K key, V value, int weight) {
        if (weight > heaviest()) {
            return;
        }
        Weighed<V> replaced = entries.put(key, new Weighed<>(value, weight));
        totalWeight += weight - (replaced == null ? 0 : replaced.weight());
        Iterator<Weighed<V>> oldestFirst = entries.values().iterator();
        while (totalWeight > capacity) {
            Weighed<V> oldest = oldestFirst.next();
            oldestFirst.remove();
            totalWeight -= oldest.weight();
            onEviction.accept(oldest.value());
        }
    }
}
