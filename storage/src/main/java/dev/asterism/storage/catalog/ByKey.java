package dev.asterism.storage.catalog;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** An immutable index of definitions, each of which may have several keys. */
final class ByKey<K, V extends Identified> {
    private final Function<V, Stream<K>> keys;

    /** By the hash of the key, and then in the order of the definitions' ids. */
    private final IdMap<List<Entry<K, V>>> buckets;

    private record Entry<K, V>(K key, V value) {}

    ByKey(Function<V, Stream<K>> keys) {
        this(keys, IdMap.empty());
    }

    private ByKey(Function<V, Stream<K>> keys, IdMap<List<Entry<K, V>>> buckets) {
        this.keys = keys;
        this.buckets = buckets;
    }

    List<V> find(K key) {
        List<Entry<K, V>> bucket = buckets.get(hash(key));
        if (bucket == null) {
            return List.of();
        }
        List<V> found = new ArrayList<>(bucket.size());
        for (Entry<K, V> entry : bucket) {
            if (entry.key().equals(key)) {
                found.add(entry.value());
            }
        }
        return found;
    }

    ByKey<K, V> with(V value) {
        return changed(value, (key, bucket) -> {
            bucket.add(new Entry<>(key, value));
            bucket.sort(Comparator.comparingLong(entry -> entry.value().id()));
        });
    }

    ByKey<K, V> without(V value) {
        return changed(
                value, (key, bucket) -> bucket.removeIf(entry -> entry.value().id() == value.id()));
    }

    private ByKey<K, V> changed(V value, BiConsumer<K, List<Entry<K, V>>> change) {
        IdMap<List<Entry<K, V>>> changed = buckets;
        for (K key : keys.apply(value).distinct().toList()) {
            List<Entry<K, V>> bucket = new ArrayList<>(Objects.requireNonNullElse(changed.get(hash(key)), List.of()));
            change.accept(key, bucket);
            changed = changed.with(hash(key), bucket.isEmpty() ? null : bucket);
        }
        return new ByKey<>(keys, changed);
    }

    private static long hash(Object key) {
        return Integer.toUnsignedLong(key.hashCode());
    }
}
