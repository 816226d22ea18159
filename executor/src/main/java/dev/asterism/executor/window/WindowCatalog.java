package dev.asterism.executor.window;

import dev.asterism.executor.aggregate.AggregateCatalog;
import dev.asterism.executor.function.Signature;
import dev.asterism.executor.function.TypeRules;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The functions that need a window, and their types. Every function of the {@link AggregateCatalog} takes one too. */
public final class WindowCatalog {
    private static final Set<String> NAMES = Set.of(
            "row_number",
            "rank",
            "dense_rank",
            "percent_rank",
            "cume_dist",
            "ntile",
            "lag",
            "lead",
            "first_value",
            "last_value",
            "nth_value");

    private WindowCatalog() {}

    /** The lower-case names of the functions that are not aggregates. */
    public static Set<String> names() {
        return NAMES;
    }

    /** The signature of the window function or aggregate that takes these arguments, or {@code 42883}. */
    public static Signature resolve(String name, List<DataType> arguments) {
        if (!NAMES.contains(name)) {
            return AggregateCatalog.resolve(name, arguments);
        }
        Signature signature = match(name, arguments);
        if (signature == null) {
            throw AggregateCatalog.undefined(name, arguments);
        }
        return signature;
    }

    private static @Nullable Signature match(String name, List<DataType> arguments) {
        int count = arguments.size();
        return switch (name) {
            case "row_number", "rank", "dense_rank" ->
                count == 0 ? new Signature(name, arguments, DataType.BIGINT) : null;
            case "percent_rank", "cume_dist" -> count == 0 ? new Signature(name, arguments, DataType.DOUBLE) : null;
            case "ntile" ->
                count == 1 && isCount(arguments.get(0))
                        ? new Signature(name, List.of(DataType.BIGINT), DataType.INTEGER)
                        : null;
            case "first_value", "last_value" -> count == 1 ? new Signature(name, arguments, arguments.get(0)) : null;
            case "nth_value" -> count == 2 ? shift(name, arguments) : null;
            default -> count >= 1 && count <= 3 ? shift(name, arguments) : null;
        };
    }

    /** A value, then perhaps a number of rows, then perhaps a default. */
    private static @Nullable Signature shift(String name, List<DataType> arguments) {
        if (arguments.size() > 1 && !isCount(arguments.get(1))) {
            return null;
        }
        DataType value =
                arguments.size() < 3 ? arguments.get(0) : TypeRules.commonType(arguments.get(0), arguments.get(2));
        return value == null
                ? null
                : new Signature(name, List.of(value, DataType.BIGINT, value).subList(0, arguments.size()), value);
    }

    private static boolean isCount(DataType type) {
        return type.kind().isInteger() || type.kind() == TypeKind.NULL;
    }
}
