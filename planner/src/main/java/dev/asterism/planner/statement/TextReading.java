package dev.asterism.planner.statement;

import dev.asterism.executor.function.TypeRules;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * That a plan reads a lifted string as a value of another type. The binder refuses a string that is no such value, so a
 * cached plan must not take one either.
 *
 * @param parameter its place among the caller's values and then the lifted ones
 */
public record TextReading(int parameter, DataType type) {
    /** Fails unless the text spells a value of the type. The value itself may depend on the time zone of the run. */
    public static Object read(String text, DataType type) {
        return ValueParser.of(type instanceof ArrayType ? TypeRules.unsized(type) : type, ZoneOffset.UTC)
                .parse(text);
    }

    public boolean accepts(List<@Nullable Object> values) {
        try {
            read((String) Objects.requireNonNull(values.get(parameter)), type);
            return true;
        } catch (AsterismException refused) {
            return false;
        }
    }
}
