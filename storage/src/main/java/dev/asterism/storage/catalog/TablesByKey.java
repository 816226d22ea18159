package dev.asterism.storage.catalog;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** An immutable index of table definitions, each of which may have several keys. */
final class TablesByKey<K> {
    private final Function<TableDefinition, Stream<K>> keys;

    /** By the hash of the key, and then in the order of the tables' ids. */
    private final IdMap<List<Entry<K>>> buckets;

    private record Entry<K>(K key, TableDefinition table) {}

    TablesByKey(Function<TableDefinition, Stream<K>> keys) {
        this(keys, IdMap.empty());
    }

    private TablesByKey(Function<TableDefinition, Stream<K>> keys, IdMap<List<Entry<K>>> buckets) {
        this.keys = keys;
        this.buckets = buckets;
    }

    List<TableDefinition> find(K key) {
        List<Entry<K>> bucket = buckets.get(hash(key));
        if (bucket == null) {
            return List.of();
        }
        List<TableDefinition> found = new ArrayList<>(bucket.size());
        for (Entry<K> entry : bucket) {
            if (entry.key().equals(key)) {
                found.add(entry.table());
            }
        }
        return found;
    }

    TablesByKey<K> with(TableDefinition table) {
        return changed(table, (key, bucket) -> {
            bucket.add(new Entry<>(key, table));
            bucket.sort(Comparator.comparingLong(entry -> entry.table().id()));
        });
    }

    TablesByKey<K> without(TableDefinition table) {
        return changed(
                table, (key, bucket) -> bucket.removeIf(entry -> entry.table().id() == table.id()));
    }

    private TablesByKey<K> changed(TableDefinition table, BiConsumer<K, List<Entry<K>>> change) {
        IdMap<List<Entry<K>>> changed = buckets;
        for (K key : keys.apply(table).distinct().toList()) {
            List<Entry<K>> bucket = new ArrayList<>(Objects.requireNonNullElse(changed.get(hash(key)), List.of()));
            change.accept(key, bucket);
            changed = changed.with(hash(key), bucket.isEmpty() ? null : bucket);
        }
        return new TablesByKey<>(keys, changed);
    }

    private static long hash(Object key) {
        return Integer.toUnsignedLong(key.hashCode());
    }
}
