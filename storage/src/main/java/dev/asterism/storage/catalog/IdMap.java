package dev.asterism.storage.catalog;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An immutable map from ids, which are not negative, in their order. A changed copy shares all but one path of its binary
 * trie with the original, so making one, and finding what two differ in, cost little however large they are.
 */
public final class IdMap<V> {
    private final @Nullable Node<V> root;

    /** A leaf has a value and no bit. Below a branch, ids agree with its own above its bit, and part at that bit. */
    private static final class Node<V> {
        final long id;
        final long bit;
        final @Nullable V value;
        final @Nullable Node<V> low;
        final @Nullable Node<V> high;

        Node(long id, long bit, @Nullable V value, @Nullable Node<V> low, @Nullable Node<V> high) {
            this.id = id;
            this.bit = bit;
            this.value = value;
            this.low = low;
            this.high = high;
        }

        /** The part of this tree in which a bit, at or above its own, is clear or set. */
        @Nullable
        Node<V> half(long at, boolean set) {
            if (at == bit) {
                return set ? high : low;
            }
            return ((id & at) != 0) == set ? this : null;
        }
    }

    private IdMap(@Nullable Node<V> root) {
        this.root = root;
    }

    public static <V> IdMap<V> empty() {
        return new IdMap<>(null);
    }

    public @Nullable V get(long id) {
        Node<V> node = root;
        while (node != null && node.bit != 0) {
            node = (id & node.bit) == 0 ? node.low : node.high;
        }
        return node != null && node.id == id ? node.value : null;
    }

    /** A null value removes the id. */
    public IdMap<V> with(long id, @Nullable V value) {
        return new IdMap<>(with(root, id, value));
    }

    public List<V> values() {
        List<V> values = new ArrayList<>();
        leaves(root, leaf -> values.add(Objects.requireNonNull(leaf.value)));
        return Collections.unmodifiableList(values);
    }

    /** In order, the ids that only one of the maps has, or whose values are not equal. */
    public List<Long> differences(IdMap<V> other) {
        List<Long> ids = new ArrayList<>();
        differences(root, other.root, ids::add);
        return ids;
    }

    private static <V> @Nullable Node<V> with(@Nullable Node<V> node, long id, @Nullable V value) {
        long bit = node == null ? 0 : Math.max(node.bit, Long.highestOneBit(node.id ^ id));
        if (node == null || bit == 0) {
            return value == null ? null : new Node<>(id, 0, value, null, null);
        }
        boolean set = (id & bit) != 0;
        Node<V> changed = with(node.half(bit, set), id, value);
        Node<V> kept = node.half(bit, !set);
        if (changed == null || kept == null) {
            return changed == null ? kept : changed;
        }
        return new Node<>(id, bit, null, set ? kept : changed, set ? changed : kept);
    }

    @SuppressWarnings("ReferenceEquality") // What two maps share is the same object.
    private static <V> void differences(@Nullable Node<V> one, @Nullable Node<V> other, LongConsumer found) {
        if (one == other) {
            return;
        }
        if (one == null || other == null) {
            leaves(one == null ? other : one, leaf -> found.accept(leaf.id));
            return;
        }
        long bit = Long.highestOneBit(one.bit | other.bit | (one.id ^ other.id));
        if (bit != 0) {
            differences(one.half(bit, false), other.half(bit, false), found);
            differences(one.half(bit, true), other.half(bit, true), found);
        } else if (!Objects.equals(one.value, other.value)) {
            found.accept(one.id);
        }
    }

    private static <V> void leaves(@Nullable Node<V> node, Consumer<Node<V>> visitor) {
        if (node != null && node.bit == 0) {
            visitor.accept(node);
        } else if (node != null) {
            leaves(node.low, visitor);
            leaves(node.high, visitor);
        }
    }
}
