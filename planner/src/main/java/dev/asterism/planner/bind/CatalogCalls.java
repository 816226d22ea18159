package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Cast;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.function.SequenceFunctions;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.CatalogType;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Fits values of a {@link CatalogType} to the functions that know nothing of those types. */
final class CatalogCalls {
    private static final Pattern TAKE_ARRAYS = Pattern.compile(
            "array_.*|unnest|cardinality|subscript|slice|generate_subscripts|.*_pg_expandarray|@>|<@|&&");
    private static final Pattern TAKE_TEXT_OF_ANY =
            Pattern.compile("concat(_ws)?|format|array_to_string|quote_.*|to_jsonb?|jsonb?_build_.*|array_to_json");
    private static final Literal ONE = new Literal(1L, DataType.INTEGER);

    private final BiFunction<String, List<Expression>, Call> calls;

    /** The argument resolves an ordinary call. */
    CatalogCalls(BiFunction<String, List<Expression>, Call> calls) {
        this.calls = calls;
    }

    /** A vector as an array, and any other value as it is. */
    static Expression asArray(Expression value) {
        ArrayType array = CatalogType.arrayOfVector(value.type());
        return array == null ? value : Terms.cast(value, array);
    }

    Call bind(String name, List<Expression> written) {
        if (SequenceFunctions.NAMING.contains(name)
                && !written.isEmpty()
                && written.get(0).type() instanceof CatalogType type
                && type.kind().isInteger()) {
            Expression sequence = Terms.cast(Terms.cast(written.get(0), CatalogType.REGCLASS), DataType.VARCHAR);
            return calls.apply(name, Columns.concat(List.of(sequence), written.subList(1, written.size())));
        }
        if (written.stream()
                .noneMatch(each -> ArrayType.elementOf(each.type()) instanceof CatalogType || startsAtZero(each))) {
            return calls.apply(name, written);
        }
        List<Expression> arguments = written.stream()
                .map(each -> TAKE_ARRAYS.matcher(name).matches() ? asArray(each) : each)
                .map(each -> TAKE_TEXT_OF_ANY.matcher(name).matches() ? asNames(each) : each)
                .toList();
        if (name.equals("subscript") && written.get(0).type().equals(CatalogType.NAME)) {
            return call("substr", written.get(0), call("+", written.get(1), ONE), ONE);
        }
        return startsAtZero(written.get(0)) ? fromZero(name, arguments) : calls.apply(name, arguments);
    }

    /** Our arrays start at 1, so the subscripts of a vector are moved on their way in and out. */
    private Call fromZero(String name, List<Expression> arguments) {
        Expression array = arguments.get(0);
        return switch (name) {
            case "subscript", "slice" ->
                calls.apply(
                        name,
                        Stream.concat(
                                        Stream.of(array),
                                        arguments.stream().skip(1).map(bound -> call("+", bound, ONE)))
                                .toList());
            case "array_lower", "array_upper", "array_position" -> call("-", calls.apply(name, arguments), ONE);
            case "generate_subscripts" ->
                call("generate_series", new Literal(0L, DataType.INTEGER), call("-", call("cardinality", array), ONE));
            default -> calls.apply(name, arguments);
        };
    }

    private static boolean startsAtZero(Expression value) {
        Expression source = value instanceof Cast cast && cast.type() instanceof ArrayType ? cast.operand() : value;
        return CatalogType.arrayOfVector(source.type()) != null;
    }

    private static Expression asNames(Expression value) {
        return CatalogType.showsNames(value.type()) ? Terms.cast(value, RowValues.outside(value.type())) : value;
    }

    private Call call(String name, Expression... arguments) {
        return calls.apply(name, List.of(arguments));
    }
}
