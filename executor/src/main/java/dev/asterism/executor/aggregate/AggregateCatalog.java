package dev.asterism.executor.aggregate;

import dev.asterism.executor.function.Signature;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The aggregate functions and their types. Callers cast the arguments to the signature's parameters.
 *
 * <p>{@code count} with no arguments is {@code COUNT(*)}. A function that {@link #takesWithinGroup} has its direct
 * arguments and then the ordered value, which is also the call's one ordering.
 */
public final class AggregateCatalog {
    private static final Set<String> WITHIN_GROUP = Set.of("percentile_cont", "percentile_disc", "mode");
    private static final Set<String> COUNTS = Set.of("count", "regr_count", "approx_count_distinct");
    private static final Map<String, Rule> RULES = rules();

    private AggregateCatalog() {}

    /** The lower-case names. */
    public static Set<String> names() {
        return RULES.keySet();
    }

    /** Whether an aggregate is 0 over no rows. All others are NULL. */
    public static boolean isCount(String name) {
        return COUNTS.contains(name);
    }

    public static boolean takesWithinGroup(String name) {
        return WITHIN_GROUP.contains(name);
    }

    /** The signature that takes these arguments, or {@code 42883}. */
    public static Signature resolve(String name, List<DataType> arguments) {
        Rule rule = RULES.get(name);
        Signature signature = rule == null ? null : rule.match(name, arguments);
        if (signature == null) {
            throw undefined(name, arguments);
        }
        return signature;
    }

    /** The failure for a call that no signature takes. */
    public static AsterismException undefined(String name, List<DataType> arguments) {
        String types = arguments.stream().map(DataType::toString).collect(Collectors.joining(", "));
        return new AsterismException(
                SqlState.UNDEFINED_FUNCTION, "function %s(%s) does not exist".formatted(name, types));
    }

    private interface Rule {
        @Nullable
        Signature match(String name, List<DataType> arguments);
    }

    /** Gives the parameter that takes an argument, or null when none does. */
    private interface Parameter {
        @Nullable
        DataType accept(DataType argument);
    }

    private static Map<String, Rule> rules() {
        Parameter any = type -> type;
        Parameter real = type -> orDefault(type, DataType.DOUBLE).kind().isNumeric() ? DataType.DOUBLE : null;
        Parameter exactOrReal = type -> type.kind().isExactAtAnyScale() ? DataType.NUMERIC : real.accept(type);
        Parameter truth = type -> orDefault(type, DataType.BOOLEAN).equals(DataType.BOOLEAN) ? DataType.BOOLEAN : null;
        Parameter integer = type -> {
            DataType parameter = orDefault(type, DataType.INTEGER);
            return parameter.kind().isInteger() ? parameter : null;
        };
        Map<String, Rule> rules = new TreeMap<>();
        rules.put("count", (name, arguments) -> new Signature(name, arguments, DataType.BIGINT));
        add(rules, "sum", rule(AggregateCatalog::sumType, AggregateCatalog::addend));
        add(rules, "avg", rule(AggregateCatalog::averageType, AggregateCatalog::addend));
        add(rules, "min max any_value mode", rule(type -> type, any));
        add(rules, "bool_and bool_or every", rule(type -> type, truth));
        add(rules, "bit_and bit_or bit_xor", rule(type -> type, integer));
        add(rules, "approx_count_distinct", rule(type -> DataType.BIGINT, any));
        add(rules, "variance var_samp var_pop stddev stddev_samp stddev_pop", rule(type -> type, exactOrReal));
        add(rules, "covar_samp covar_pop corr regr_slope regr_intercept regr_r2", rule(type -> type, real, real));
        add(rules, "regr_avgx regr_avgy regr_sxx regr_syy regr_sxy", rule(type -> type, real, real));
        add(rules, "regr_count", rule(type -> DataType.BIGINT, real, real));
        add(rules, "median", rule(type -> type, AggregateCatalog::continuous));
        add(rules, "percentile_cont", percentile(real, AggregateCatalog::continuous));
        add(rules, "percentile_disc", percentile(real, any));
        add(rules, "array_agg", rule(ArrayType::new, type -> orDefault(type, DataType.VARCHAR)));
        for (DataType json : List.of(DataType.JSON, DataType.JSONB)) {
            add(rules, json.kind().shortName() + "_agg", rule(type -> json, any));
            add(rules, json.kind().shortName() + "_object_agg", rule(type -> json, any, any));
        }
        add(rules, "count_if countif", rule(type -> DataType.BIGINT, truth));
        add(
                rules,
                "arg_max argmax max_by arg_min argmin min_by",
                (name, arguments) -> arguments.size() == 2
                        ? new Signature(name.contains("max") ? "arg_max" : "arg_min", arguments, arguments.get(0))
                        : null);
        rules.put("string_agg", AggregateCatalog::stringAgg);
        return Collections.unmodifiableMap(rules);
    }

    private static void add(Map<String, Rule> rules, String names, Rule rule) {
        Arrays.stream(names.split(" ")).forEach(name -> rules.put(name, rule));
    }

    /** A rule whose result follows from its last parameter. */
    private static Rule rule(UnaryOperator<DataType> result, Parameter... parameters) {
        return (name, arguments) -> {
            if (arguments.size() != parameters.length) {
                return null;
            }
            List<DataType> types = new ArrayList<>();
            for (int i = 0; i < parameters.length; i++) {
                DataType type = parameters[i].accept(arguments.get(i));
                if (type == null) {
                    return null;
                }
                types.add(type);
            }
            return new Signature(name, List.copyOf(types), result.apply(types.get(types.size() - 1)));
        };
    }

    /** An array of fractions gives an array of percentiles. */
    private static Rule percentile(Parameter fraction, Parameter value) {
        Parameter fractions =
                type -> fraction.accept(ArrayType.elementOf(type)) == null ? null : new ArrayType(DataType.DOUBLE);
        return (name, arguments) -> !arguments.isEmpty() && arguments.get(0) instanceof ArrayType
                ? rule(ArrayType::new, fractions, value).match(name, arguments)
                : rule(type -> type, fraction, value).match(name, arguments);
    }

    private static DataType orDefault(DataType type, DataType forNull) {
        return type.kind() == TypeKind.NULL ? forNull : type;
    }

    private static @Nullable DataType addend(DataType argument) {
        DataType type = orDefault(argument, DataType.INTEGER);
        return type.kind().isNumeric() || type.kind() == TypeKind.INTERVAL ? type : null;
    }

    private static @Nullable DataType continuous(DataType argument) {
        DataType type = orDefault(argument, DataType.DOUBLE);
        return switch (type.kind()) {
            case INTERVAL -> type;
            case DATE, TIMESTAMP -> DataType.TIMESTAMP;
            case TIMESTAMP_TZ -> DataType.TIMESTAMP_TZ;
            case TIME -> DataType.TIME;
            default -> type.kind().isNumeric() ? DataType.DOUBLE : null;
        };
    }

    private static DataType sumType(DataType type) {
        return switch (type.kind()) {
            case TINYINT, SMALLINT, INTEGER -> DataType.BIGINT;
            case BIGINT, DECIMAL -> DataType.decimal(DataType.MAX_PRECISION, type.scale());
            default -> type;
        };
    }

    private static DataType averageType(DataType type) {
        return type.kind().isExact() ? DataType.NUMERIC : type.kind().isFloating() ? DataType.DOUBLE : type;
    }

    private static @Nullable Signature stringAgg(String name, List<DataType> arguments) {
        boolean binary = arguments.stream().anyMatch(type -> type.kind() == TypeKind.VARBINARY);
        DataType result = binary ? DataType.VARBINARY : DataType.VARCHAR;
        Parameter piece = type -> {
            TypeKind kind = orDefault(type, result).kind();
            return (binary ? kind == TypeKind.VARBINARY : kind.isText()) ? result : null;
        };
        return rule(type -> result, piece, piece).match(name, arguments);
    }
}
