package dev.asterism.planner.rollup;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Case;
import dev.asterism.executor.expression.Expression.Cast;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.function.Casts;
import dev.asterism.executor.function.FunctionCatalog;
import dev.asterism.executor.function.Signature;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.planner.scalar.Nulls;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Writes an aggregate as a formula over {@link Measure}s. Defining a rollup and using one both ask here, so they agree. */
final class Formulas {
    private static final Set<String> EXTREMES = Set.of("min", "max", "any_value", "bool_and", "bool_or", "every");

    /** Like an aggregate itself, the arithmetic that stands in for one quotes no value when it fails. */
    private static final String SOURCE = "an aggregate";

    private final Function<Measure, Expression> totals;
    private final BitSet notNull;
    private final boolean hasRows;

    /**
     * @param totals gives the total of a measure
     * @param notNull the columns that are never NULL
     * @param hasRows whether every group that is kept has base rows, as a grand total need not
     */
    Formulas(Function<Measure, Expression> totals, BitSet notNull, boolean hasRows) {
        this.hasRows = hasRows;
        this.totals = totals;
        this.notNull = notNull;
    }

    /** Whether a call needs only to know which values occur, so that a rollup serves it by grouping by them too. */
    static boolean takesDistinctValues(AggregateCall call) {
        return call.order().isEmpty()
                && (call.function().equals("approx_count_distinct")
                        || (call.distinct() && List.of("count", "sum", "avg").contains(call.function())));
    }

    /** The arguments, of which the first is NULL where the call's filter leaves the row out. */
    static List<Expression> arguments(AggregateCall call) {
        List<Expression> arguments = call.arguments().isEmpty() ? List.of(Terms.TRUE) : call.arguments();
        Expression filter = call.filter();
        return filter == null
                ? arguments
                : arguments.stream().map(each -> Terms.onlyIf(filter, each)).toList();
    }

    Expression of(AggregateCall call) {
        String name = call.function();
        if (!call.order().isEmpty() || call.arguments().size() > 1 || (call.distinct() && !EXTREMES.contains(name))) {
            throw noFormula(name);
        }
        Expression value = arguments(call).get(0);
        return cast(
                switch (name) {
                    case "count" -> count(value);
                    case "sum" ->
                        hasRows && counting(value, notNull).equals(Measure.ROWS)
                                ? sum(value)
                                : Terms.onlyIf(exceeds(count(value), 0), sum(value));
                    case "avg" -> Terms.onlyIf(exceeds(count(value), 0), mean(value, call.type()));
                    case "min", "any_value", "bool_and", "every" -> totals.apply(new Measure(Measure.Kind.MIN, value));
                    case "max", "bool_or" -> totals.apply(new Measure(Measure.Kind.MAX, value));
                    case "var_pop" -> variance(value, 0);
                    case "variance", "var_samp" -> variance(value, 1);
                    case "stddev_pop" -> root(variance(value, 0));
                    case "stddev", "stddev_samp" -> root(variance(value, 1));
                    default -> throw noFormula(name);
                },
                call.type());
    }

    private static Mismatch noFormula(String function) {
        return new Mismatch("%s cannot be put together from the totals of smaller groups".formatted(function));
    }

    private Expression count(Expression value) {
        return totals.apply(counting(value, notNull));
    }

    /** The measure that counts a value. Values that are NULL for the same rows share one. */
    static Measure counting(Expression value, BitSet notNull) {
        return new Measure(Measure.Kind.COUNT, presence(value, notNull));
    }

    /** The simplest expression that is NULL for the same rows. */
    private static Expression presence(Expression value, BitSet notNull) {
        if (Nulls.isNeverNull(value, notNull)) {
            return Terms.TRUE;
        }
        boolean arithmetic = value instanceof Cast
                || (value instanceof Call call && List.of("+", "-", "*").contains(call.function()));
        if (arithmetic
                && value.operands().stream().allMatch(each -> each.type().kind().isNumeric())) {
            List<Expression> nullable = value.operands().stream()
                    .map(operand -> presence(operand, notNull))
                    .filter(operand -> !operand.equals(Terms.TRUE))
                    .distinct()
                    .toList();
            return nullable.isEmpty() ? Terms.TRUE : nullable.size() == 1 ? nullable.get(0) : value;
        }
        return value;
    }

    private Expression sum(Expression value) {
        Expression plain = withoutWidening(value);
        return totals.apply(
                new Measure(Measure.Kind.SUM, plain.type().kind().isFloating() ? cast(plain, DataType.DOUBLE) : plain));
    }

    /** Leaves out a cast between exact numbers that changes no value, so that one sum serves a mean and a variance too. */
    static Expression withoutWidening(Expression value) {
        if (value instanceof Cast cast) {
            DataType from = cast.operand().type();
            boolean sized = from.kind().isInteger() || from.kind() == TypeKind.DECIMAL;
            if (sized
                    && (cast.type().kind() == TypeKind.NUMERIC
                            || (cast.type().kind().isExact()
                                    && cast.type().scale() >= from.scale()
                                    && !Casts.canFail(from, cast.type(), false)))) {
                return cast.operand();
            }
        }
        return value;
    }

    private Expression mean(Expression value, DataType type) {
        Expression sum = sum(value);
        if (type.kind() == TypeKind.NUMERIC) {
            sum = cast(cast(sum, new Measure(Measure.Kind.SUM, value).type()), type);
        }
        return call("/", sum, cast(count(value), type.kind() == TypeKind.NUMERIC ? type : DataType.DOUBLE));
    }

    /** Of a population, or with a correction of 1, of a sample. */
    private Expression variance(Expression value, long correction) {
        DataType type = value.type();
        Expression count = cast(count(value), type);
        Expression freedom = call("-", count, cast(Terms.bigint(correction), type));
        Expression sum = cast(sum(value), type);
        Expression variance;
        if (type.kind().isFloating()) {
            variance = call("/", totals.apply(new Measure(Measure.Kind.SQUARES, value)), freedom);
        } else {
            Expression zero = cast(Terms.bigint(0), type);
            Expression deviations = call("-", call("*", sum(call("*", value, value)), count), call("*", sum, sum));
            variance = new Case(
                    List.of(
                            new Comparison(Relation.EQUAL, deviations, zero),
                            zero,
                            call("/", deviations, call("*", count, freedom))),
                    type);
        }
        return Terms.onlyIf(exceeds(count(value), correction), variance);
    }

    private static Expression root(Expression variance) {
        return variance.type().kind().isFloating()
                ? call("sqrt", variance)
                : new Call("root_of_variance", List.of(variance), variance.type());
    }

    static Expression exceeds(Expression count, long bound) {
        return new Comparison(Relation.GREATER, count, Terms.bigint(bound));
    }

    static Expression call(String function, Expression... operands) {
        Signature signature = FunctionCatalog.resolve(function, Expressions.types(List.of(operands)));
        return new Call(
                signature.name(),
                IntStream.range(0, operands.length)
                        .mapToObj(i -> cast(operands[i], signature.parameters().get(i)))
                        .toList(),
                signature.result(),
                SOURCE);
    }

    static Expression cast(Expression value, DataType type) {
        return value.type().equals(type) || Terms.isNull(value)
                ? Terms.cast(value, type)
                : new Cast(value, type, false, SOURCE);
    }
}
