package dev.asterism.executor.scalar.json;

import dev.asterism.executor.scalar.json.PathNode.Condition;
import dev.asterism.executor.scalar.json.PathNode.Step;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.json.Json;
import dev.asterism.storage.json.JsonBuilder;
import dev.asterism.storage.text.ValueParser;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The accessors, filters and methods of a path. */
final class PathSteps {
    /** A level of {@code .**} that stands for the deepest. */
    static final int LAST_LEVEL = Integer.MAX_VALUE;

    /** One subscript, whose ends may be the same node. */
    record Span(PathNode from, PathNode to) {}

    private PathSteps() {}

    static Step member(String key) {
        byte[] utf8 = key.getBytes(StandardCharsets.UTF_8);
        String absent = "the JSON value has no member " + ValueParser.quote(key);
        return unwrapping((item, scope, sink) -> {
            Json found = item.member(utf8, 0, utf8.length);
            return found != null ? sink.test(found) : scope.missing(SqlState.JSON_MEMBER_NOT_FOUND, absent);
        });
    }

    static Step allMembers() {
        return unwrapping((item, scope, sink) -> item.isObject()
                ? scope.each(item, sink)
                : scope.missing(SqlState.JSON_OBJECT_NOT_FOUND, ".* in a JSON path needs an object"));
    }

    static Step allElements() {
        return (item, scope, sink) ->
                item.isArray() ? scope.each(item, sink) : scope.lax() ? sink.test(item) : noArray(scope);
    }

    static Step elements(List<Span> spans) {
        return (item, scope, sink) -> {
            if (!item.isArray() && !scope.lax()) {
                return noArray(scope);
            }
            scope.checkCancelled().run();
            int last = item.isArray() ? item.size() - 1 : 0;
            for (Span span : spans) {
                int from = subscript(span.from(), scope.withLast(last));
                int to = span.to().equals(span.from()) ? from : subscript(span.to(), scope.withLast(last));
                if (from < 0 || from > to || to > last) {
                    scope.missing(SqlState.INVALID_JSON_SUBSCRIPT, "a subscript of a JSON path is out of bounds");
                }
                for (int index = Math.max(from, 0); index <= Math.min(to, last); index++) {
                    if (!sink.test(item.isArray() ? item.get(index) : item)) {
                        return false;
                    }
                }
            }
            return true;
        };
    }

    /** An item and all within it, between two levels. From the last to the last means the scalars. */
    static Step descendants(int first, int last) {
        return (item, scope, sink) -> descend(item, 0, first, last, scope, sink);
    }

    private static boolean descend(Json item, int level, int first, int last, PathScope scope, Predicate<Json> sink) {
        boolean wanted = level >= first || (first == LAST_LEVEL && last == LAST_LEVEL && level > 0 && item.isScalar());
        if (wanted && !sink.test(item)) {
            return false;
        }
        scope.checkCancelled().run();
        for (int index = 0; level < last && index < item.size(); index++) {
            if (!descend(item.get(index), level + 1, first, last, scope, sink)) {
                return false;
            }
        }
        return true;
    }

    static Step filter(Condition condition) {
        return unwrapping(
                (item, scope, sink) -> !Boolean.TRUE.equals(condition.test(scope.at(item))) || sink.test(item));
    }

    /** Null if there is no such method. */
    static @Nullable Step method(String name) {
        return switch (name) {
            case "type" ->
                (item, scope, sink) -> sink.test(
                        JsonBuilder.jsonb().string(JsonSearch.typeName(item)).build());
            case "size" ->
                (item, scope, sink) -> (item.isArray() || scope.lax())
                        ? sink.test(PathArithmetic.item(BigDecimal.valueOf(item.isArray() ? item.size() : 1)))
                        : noArray(scope);
            case "abs" -> unwrapping(PathArithmetic.method(name, BigDecimal::abs));
            case "floor" -> unwrapping(PathArithmetic.method(name, number -> number.setScale(0, RoundingMode.FLOOR)));
            case "ceiling" ->
                unwrapping(PathArithmetic.method(name, number -> number.setScale(0, RoundingMode.CEILING)));
            case "double" -> unwrapping((item, scope, sink) -> sink.test(PathArithmetic.asDouble(item)));
            case "keyvalue" -> unwrapping(PathSteps::keysAndValues);
            default -> null;
        };
    }

    /** An object's id is its place in the value, so that of the root is 0. */
    private static boolean keysAndValues(Json item, PathScope scope, Predicate<Json> sink) {
        if (!item.isObject()) {
            throw new PathFailure(SqlState.JSON_OBJECT_NOT_FOUND, ".keyvalue() in a JSON path needs an object");
        }
        for (int member = 0; member < item.size(); member++) {
            JsonBuilder pair = JsonBuilder.jsonb().startObject();
            pair.key("id").number(Math.abs(item.from() - scope.root().from()));
            pair.key("key").string(item.key(member)).key("value").value(item.get(member));
            if (!sink.test(pair.end().build())) {
                return false;
            }
        }
        return true;
    }

    private static int subscript(PathNode node, PathScope scope) {
        List<Json> items = new ArrayList<>();
        node.items(scope, item -> items.add(item) && items.size() < 2);
        if (items.size() != 1
                || !items.get(0).isNumber()
                || items.get(0).number().toBigInteger().bitLength() >= Integer.SIZE) {
            throw new PathFailure(SqlState.INVALID_JSON_SUBSCRIPT, "a subscript of a JSON path must be one integer");
        }
        return items.get(0).number().intValue();
    }

    private static boolean noArray(PathScope scope) {
        return scope.missing(SqlState.JSON_ARRAY_NOT_FOUND, "a subscript or .size() in a JSON path needs an array");
    }

    private static Step unwrapping(Step step) {
        return (item, scope, sink) -> (scope.lax() && item.isArray())
                ? scope.each(item, element -> step.apply(element, scope, sink))
                : step.apply(item, scope, sink);
    }
}
