package dev.asterism.executor.function;

import dev.asterism.storage.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of one call.
 *
 * @param literals for each argument, its boxed value if it is a literal, and else null
 */
record CallSite(List<DataType> types, List<@Nullable Object> literals) {
    DataType type(int argument) {
        return types.get(argument);
    }

    @Nullable
    Object literal(int argument) {
        return literals.get(argument);
    }

    int count() {
        return types.size();
    }
}
