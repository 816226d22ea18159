package dev.asterism.executor.scalar.json;

import dev.asterism.storage.json.Json;
import dev.asterism.storage.json.JsonOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds parts of JSON values. */
public final class JsonSearch {
    private static final Pattern INDEX = Pattern.compile("\\s*[+-]?\\d{1,10}");

    private JsonSearch() {}

    public static String typeName(Json value) {
        return value.kind().name().toLowerCase(Locale.ROOT);
    }

    /** A string's characters, null for JSON's null, and the JSON text of anything else. */
    public static @Nullable String asText(@Nullable Json value) {
        if (value == null || value.isNull()) {
            return null;
        }
        return value.isString() ? value.text() : value.toString();
    }

    /** The value at a path of keys and indexes; null if there is none. */
    public static @Nullable Json at(Json root, List<@Nullable String> path) {
        Json value = root;
        for (String step : path) {
            if (value == null || step == null) {
                return null;
            }
            Integer index = value.isArray() ? index(step) : null;
            value = index != null ? value.element(index) : value.member(step);
        }
        return value;
    }

    /** The integer that a step of a path spells, if it does. */
    static @Nullable Integer index(String step) {
        if (!INDEX.matcher(step).matches()) {
            return null;
        }
        long index = Long.parseLong(step.strip());
        return index == (int) index ? Integer.valueOf((int) index) : null;
    }

    /** Whether text is a key of an object, a string in an array, or the string itself. */
    public static boolean has(Json value, String text) {
        if (!value.isArray()) {
            return value.isObject() ? value.member(text) != null : isString(value, text);
        }
        for (int index = 0; index < value.size(); index++) {
            if (isString(value.get(index), text)) {
                return true;
            }
        }
        return false;
    }

    static boolean isString(Json value, String text) {
        return value.isString() && value.text().equals(text);
    }

    /** The operator {@code @>}. Only at the top does an array contain a scalar. */
    public static boolean contains(Json whole, Json part, Runnable checkCancelled) {
        return (whole.isArray() && part.isScalar())
                ? anyHolds(whole, part, checkCancelled)
                : holds(whole, part, checkCancelled);
    }

    private static boolean holds(Json whole, Json part, Runnable checkCancelled) {
        if (whole.kind() != part.kind()) {
            return false;
        }
        if (part.isScalar()) {
            return whole.equals(part) || (part.isNumber() && equalNumbers(whole, part));
        }
        for (int index = 0; index < part.size(); index++) {
            if (part.isArray()) {
                checkCancelled.run();
                if (!anyHolds(whole, part.get(index), checkCancelled)) {
                    return false;
                }
            } else {
                Json member = whole.memberLike(part, index);
                if (member == null || !holds(member, part.get(index), checkCancelled)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean anyHolds(Json array, Json part, Runnable checkCancelled) {
        for (int index = 0; index < array.size(); index++) {
            if (holds(array.get(index), part, checkCancelled)) {
                return true;
            }
        }
        return false;
    }

    /** Two spellings of one number differ only in their last zeros, so one begins with the other. */
    private static boolean equalNumbers(Json left, Json right) {
        int shared = Math.min(left.to() - left.from(), right.to() - right.from());
        return Arrays.equals(
                        left.data(),
                        left.from(),
                        left.from() + shared,
                        right.data(),
                        right.from(),
                        right.from() + shared)
                && JsonOrder.compare(left, right) == 0;
    }
}
