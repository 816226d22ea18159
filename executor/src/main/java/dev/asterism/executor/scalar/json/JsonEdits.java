package dev.asterism.executor.scalar.json;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.json.Json;
import dev.asterism.storage.json.JsonBuilder;
import dev.asterism.storage.text.ValueParser;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Makes changed copies of {@code JSONB} values. */
public final class JsonEdits {
    /** What is done at the end of a path. */
    public enum Edit {
        DELETE,
        REPLACE,
        REPLACE_OR_ADD,
        INSERT_BEFORE,
        INSERT_AFTER,
        /** As for an assignment to a subscript: also makes the missing part of the path, and fills gaps with nulls. */
        ASSIGN
    }

    private final JsonBuilder out = JsonBuilder.jsonb();
    private final List<@Nullable String> path;
    private final Edit edit;
    private final Json replacement;

    private JsonEdits(List<@Nullable String> path, Edit edit, Json replacement) {
        this.path = path;
        this.edit = edit;
        this.replacement = replacement;
    }

    /** Merges two objects. Anything else is joined as arrays are. */
    public static Json concatenate(Json left, Json right) {
        boolean objects = left.isObject() && right.isObject();
        JsonBuilder out = objects
                ? JsonBuilder.jsonb().startObject()
                : JsonBuilder.jsonb().startArray();
        for (Json side : List.of(left, right)) {
            if (objects || side.isArray()) {
                copy(side, 0, side.size(), out);
            } else {
                out.value(side);
            }
        }
        return out.end().build();
    }

    /** Without an object's members of some keys, or an array's strings. */
    public static Json without(Json value, List<@Nullable String> keys) {
        requireContainer(value, "delete from");
        return keeping(
                value,
                index -> value.isObject()
                        ? !keys.contains(value.key(index))
                        : !(value.get(index).isString()
                                && keys.contains(value.get(index).text())));
    }

    public static Json without(Json array, long element) {
        requireContainer(array, "delete from");
        if (array.isObject()) {
            throw invalid("cannot delete from a JSON object by an index");
        }
        long place = element < 0 ? element + array.size() : element;
        return keeping(array, index -> index != place);
    }

    /** Without the members whose value is null, at any depth. */
    public static JsonBuilder withoutNulls(Json value, JsonBuilder out) {
        if (value.isScalar()) {
            return value.isString() ? out.string(value.text()) : out.value(value);
        }
        out.startLike(value);
        for (int index = 0; index < value.size(); index++) {
            if (value.isArray() || !value.get(index).isNull()) {
                withoutNulls(value.get(index), value.isArray() ? out : out.keyOf(value, index));
            }
        }
        return out.end();
    }

    /** Edits the place at a path. A path that leads nowhere changes nothing. */
    public static Json at(Json value, List<@Nullable String> path, Edit edit, Json replacement) {
        if (edit != Edit.ASSIGN) {
            requireContainer(value, edit == Edit.DELETE ? "delete a path in" : "set a path in");
        }
        if (path.isEmpty()) {
            return value;
        }
        JsonEdits edits = new JsonEdits(path, edit, replacement);
        edits.descend(value, 0);
        return edits.out.build();
    }

    public static Json empty(boolean array) {
        return (array ? JsonBuilder.jsonb().startArray() : JsonBuilder.jsonb().startObject())
                .end()
                .build();
    }

    private void descend(Json value, int level) {
        String step = step(level);
        if (value.isScalar()) {
            if (edit == Edit.ASSIGN) {
                throw invalid("cannot assign to a part of a JSON scalar");
            }
            out.value(value);
            return;
        }
        out.startLike(value);
        if (value.isObject()) {
            editObject(value, step, level);
        } else {
            editArray(value, step, level);
        }
        out.end();
    }

    private void editObject(Json object, String key, int level) {
        boolean last = level == path.size() - 1;
        Json found = object.member(key);
        for (int member = 0; member < object.size(); member++) {
            if (found == null || !object.key(member).equals(key)) {
                out.member(object, member);
            }
        }
        if (found == null) {
            if (adds(level)) {
                out.key(key);
                add(level);
            }
        } else if (!last) {
            out.key(key);
            descend(found, level + 1);
        } else if (edit == Edit.INSERT_BEFORE || edit == Edit.INSERT_AFTER) {
            throw invalid("the key %s exists; jsonb_set replaces its value".formatted(ValueParser.quote(key)));
        } else if (edit != Edit.DELETE) {
            out.key(key).value(replacement);
        }
    }

    private void editArray(Json array, String step, int level) {
        Integer index = JsonSearch.index(step);
        if (index == null) {
            throw new AsterismException(
                    SqlState.INVALID_TEXT_REPRESENTATION,
                    "step %d of the path is not an integer: %s".formatted(level + 1, ValueParser.quote(step)));
        }
        int size = array.size();
        int place = index < 0 ? index + size : index;
        if (place < 0 && edit == Edit.ASSIGN) {
            throw invalid("step %d of the path is out of range: %d".formatted(level + 1, index));
        }
        if (place < 0 || place >= size) {
            copy(array, 0, place < 0 ? 0 : size, out);
            for (int gap = size; edit == Edit.ASSIGN && gap < place; gap++) {
                out.nullValue();
            }
            if (adds(level)) {
                add(level);
            }
            copy(array, 0, place < 0 ? size : 0, out);
            return;
        }
        boolean last = level == path.size() - 1;
        copy(array, 0, (last && edit == Edit.INSERT_AFTER) ? place + 1 : place, out);
        if (!last) {
            descend(array.get(place), level + 1);
        } else if (edit != Edit.DELETE) {
            out.value(replacement);
        }
        copy(array, (last && edit == Edit.INSERT_BEFORE) ? place : place + 1, size, out);
    }

    /** Whether a step that finds nothing adds a value. */
    private boolean adds(int level) {
        return edit == Edit.ASSIGN || (level == path.size() - 1 && edit != Edit.DELETE && edit != Edit.REPLACE);
    }

    private void add(int level) {
        if (level == path.size() - 1) {
            out.value(replacement);
        } else {
            descend(empty(JsonSearch.index(step(level + 1)) != null), level + 1);
        }
    }

    private String step(int level) {
        String step = path.get(level);
        if (step == null) {
            throw new AsterismException(
                    SqlState.NULL_VALUE_NOT_ALLOWED, "step %d of the path is NULL".formatted(level + 1));
        }
        return step;
    }

    private static Json keeping(Json container, IntPredicate kept) {
        JsonBuilder out = JsonBuilder.jsonb().startLike(container);
        for (int index = 0; index < container.size(); index++) {
            if (kept.test(index)) {
                copy(container, index, index + 1, out);
            }
        }
        return out.end().build();
    }

    private static void copy(Json container, int from, int to, JsonBuilder out) {
        for (int index = from; index < to; index++) {
            if (container.isObject()) {
                out.member(container, index);
            } else {
                out.value(container.get(index));
            }
        }
    }

    private static void requireContainer(Json value, String action) {
        if (value.isScalar()) {
            throw invalid("cannot " + action + " a JSON scalar");
        }
    }

    private static AsterismException invalid(String message) {
        return new AsterismException(SqlState.INVALID_PARAMETER_VALUE, message);
    }
}
