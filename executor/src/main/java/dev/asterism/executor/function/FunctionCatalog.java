package dev.asterism.executor.function;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every scalar or set-returning function and operator, and the only place that decides their types. Names are in lower case; an
 * operator goes by its symbol, and unary minus by {@code negate}.
 */
public final class FunctionCatalog {
    private static final Overloads OVERLOADS = new Overloads();

    static {
        ArithmeticOperators.define(OVERLOADS);
        NumberFunctions.define(OVERLOADS);
        TextFunctions.define(OVERLOADS);
        PatternFunctions.define(OVERLOADS);
        BinaryFunctions.define(OVERLOADS);
        TimeOperators.define(OVERLOADS);
        TimeFunctions.define(OVERLOADS);
        FormattingFunctions.define(OVERLOADS);
        GeneralFunctions.define(OVERLOADS);
        SequenceFunctions.define(OVERLOADS);
        LockFunctions.define(OVERLOADS);
        SeriesFunctions.define(OVERLOADS);
        ArrayFunctions.define(OVERLOADS);
        SplitFunctions.define(OVERLOADS);
        RowFunctions.define(OVERLOADS);
        JsonFunctions.define(OVERLOADS);
        JsonConstructors.define(OVERLOADS);
        JsonArrayFunctions.define(OVERLOADS);
        JsonPathFunctions.define(OVERLOADS);
        UserTypeFunctions.define(OVERLOADS);
        PlannerFunctions.define(OVERLOADS);
    }

    private static final Set<String> NAMES = OVERLOADS.names().stream()
            .filter(name -> !PlannerFunctions.NAMES.contains(name))
            .collect(Collectors.toUnmodifiableSet());

    /** The functions of {@code pg_catalog} are many and seldom called, so they are defined when a name may be one of theirs. */
    private static final class Late {
        static final Overloads OVERLOADS = new Overloads();

        static {
            CatalogFunctions.define(OVERLOADS);
        }
    }

    private static final Pattern LATE_NAME = Pattern.compile(
            "pg_.*|to_reg.*|.*_description|acl.*|format_type|current_schemas|parse_ident|getdatabaseencoding");

    private FunctionCatalog() {}

    /** The functions that a statement may call. */
    public static Set<String> names() {
        return Stream.concat(NAMES.stream(), Late.OVERLOADS.names().stream()).collect(Collectors.toUnmodifiableSet());
    }

    /** Whether it is one of {@link #names}. */
    public static boolean has(String name) {
        return !PlannerFunctions.NAMES.contains(name) && !named(name).isEmpty();
    }

    /** Resolves a call that has no literals. An argument of type NULL suits any parameter. Fails with 42883. */
    public static Signature resolve(String name, List<DataType> arguments) {
        return resolve(name, arguments, Collections.nCopies(arguments.size(), null));
    }

    /**
     * Resolves a call as it is written.
     *
     * @param literals for each argument: the {@code String} of a quoted literal, which has no type yet and suits any
     *     parameter; the {@code Long} of an integer literal; or null. They may decide the scale of the result.
     */
    public static Signature resolve(String name, List<DataType> arguments, List<@Nullable Object> literals) {
        List<Overload> overloads = has(name) ? named(name) : List.of();
        return find(name, overloads, new CallSite(arguments, literals)).signature();
    }

    /** Resolves a planned call, whose literals have their types. */
    public static ResolvedFunction resolve(Expression.Call call) {
        List<@Nullable Object> literals = new ArrayList<>();
        for (Expression operand : call.operands()) {
            literals.add(operand instanceof Expression.Literal literal ? literal.value() : null);
        }
        CallSite site = new CallSite(Expressions.types(call.operands()), literals);
        List<Overload> overloads = named(call.function());
        ResolvedFunction typed = new OverloadResolver(site, false).resolve(call.function(), overloads);
        return typed != null ? typed : find(call.function(), overloads, site);
    }

    /** Whether a function gives any number of rows. If one of its forms does, all do. */
    public static boolean returnsSet(String name) {
        return named(name).stream().anyMatch(Overload::returnsSet);
    }

    /** The names of a set-returning function's columns; none if it has a single one with no name of its own. */
    public static List<String> columnNames(String name) {
        return named(name).get(0).columnNames();
    }

    /** Whether a function may give different results for the same arguments within one statement. */
    public static boolean isVolatile(String name) {
        return named(name).stream().anyMatch(Overload::isVolatile);
    }

    /** Whether every form of a function is NULL when any argument is. */
    public static boolean isStrict(String name) {
        return named(name).stream().allMatch(Overload::isStrict);
    }

    private static List<Overload> named(String name) {
        List<Overload> overloads = OVERLOADS.named(name);
        return overloads.isEmpty() && LATE_NAME.matcher(name).matches() ? Late.OVERLOADS.named(name) : overloads;
    }

    private static ResolvedFunction find(String name, List<Overload> overloads, CallSite site) {
        ResolvedFunction found = new OverloadResolver(site, true).resolve(name, overloads);
        if (found == null) {
            throw new AsterismException(SqlState.UNDEFINED_FUNCTION, describe(name, site) + " does not exist");
        }
        return found;
    }

    private static String describe(String name, CallSite site) {
        if (name.equals("negate") && site.count() == 1) {
            return "operator - " + site.type(0);
        }
        if (site.count() == 2 && !Character.isLetter(name.charAt(0))) {
            return "operator %s %s %s".formatted(site.type(0), name, site.type(1));
        }
        return site.types().stream()
                .map(DataType::toString)
                .collect(Collectors.joining(", ", "function " + name + "(", ")"));
    }
}
