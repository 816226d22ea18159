package dev.asterism.executor.scalar.json;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * What a part of a path is evaluated in.
 *
 * @param current the item that {@code @} means
 * @param last the index that {@code last} means
 * @param lax whether arrays are unwrapped, and other items wrapped, where a step needs that
 * @param forgiving whether a missing part gives no item, and not a failure
 */
record PathScope(
        Json root, Json variables, Json current, int last, boolean lax, boolean forgiving, Runnable checkCancelled) {
    /** A path can repeat items, so it can give far more than its value holds. */
    private static final int MAX_ITEMS = 1_000_000;

    PathScope at(Json item) {
        return new PathScope(root, variables, item, last, lax, forgiving, checkCancelled);
    }

    PathScope withLast(int index) {
        return new PathScope(root, variables, current, index, lax, forgiving, checkCancelled);
    }

    PathScope forgivingAll() {
        return new PathScope(root, variables, current, last, lax, true, checkCancelled);
    }

    /** Fails unless the scope is forgiving, in which case the path goes on. */
    boolean missing(SqlState state, String message) {
        if (!forgiving) {
            throw new PathFailure(state, message);
        }
        return true;
    }

    /** Hands on an item, or in lax mode the elements of an array. */
    boolean unwrapped(Json item, Predicate<Json> sink) {
        return (lax && item.isArray()) ? each(item, sink) : sink.test(item);
    }

    /** Hands on an array's elements or an object's values. */
    boolean each(Json container, Predicate<Json> sink) {
        checkCancelled.run();
        for (int index = 0; index < container.size(); index++) {
            if (!sink.test(container.get(index))) {
                return false;
            }
        }
        return true;
    }

    /** The items of an operand. */
    List<Json> operand(PathNode node) {
        List<Json> items = new ArrayList<>();
        node.items(this, item -> unwrapped(item, collector(items)));
        return items;
    }

    static Predicate<Json> collector(List<Json> items) {
        return item -> {
            if (items.size() == MAX_ITEMS) {
                throw new AsterismException(
                        SqlState.LIMIT_EXCEEDED, "a JSON path may not give more than %d items".formatted(MAX_ITEMS));
            }
            return items.add(item);
        };
    }
}
