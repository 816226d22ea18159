package dev.asterism.executor.scalar.json;

import dev.asterism.storage.json.Json;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A part of a compiled path. It gives a sequence of items. */
interface PathNode {
    /** Hands each item to a sink, until that returns false. Returns whether the sink wants more. */
    boolean items(PathScope scope, Predicate<Json> sink);

    /** An accessor, a filter or a method, which gives items for each item of what stands before it. */
    interface Step {
        boolean apply(Json item, PathScope scope, Predicate<Json> sink);
    }

    /** A predicate. As an item, unknown is JSON's null. */
    interface Condition extends PathNode {
        /** Null for unknown. */
        @Nullable
        Boolean test(PathScope scope);

        @Override
        default boolean items(PathScope scope, Predicate<Json> sink) {
            Boolean truth = test(scope);
            return sink.test(truth == null ? Json.NULL : Json.bool(truth));
        }
    }
}
