package dev.asterism.executor.accumulate;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate call made ready to run: the expressions that feed it, and a maker of its accumulators.
 *
 * <p>Every aggregate leaves out the rows whose first input is NULL. So a {@code FILTER} becomes a {@code CASE} around
 * the inputs, which also keeps them from being evaluated for the rows that it rejects.
 *
 * @param inputs the value, any other arguments, then the values to order by
 * @param order over the inputs; empty when the order of the rows does not matter
 * @param distinct whether repeated rows must be dropped
 */
public record AggregateFunction(
        String name, List<Expression> inputs, List<SortKey> order, boolean distinct, DataType type) {
    private static final Set<String> IDEMPOTENT = Set.of(
            "min", "max", "any_value", "bool_and", "bool_or", "every", "bit_and", "bit_or", "approx_count_distinct");

    public static AggregateFunction of(AggregateCall call) {
        String name = call.function();
        List<Expression> inputs = new ArrayList<>(call.arguments());
        List<SortKey> order = new ArrayList<>();
        switch (name) {
            case "median", "mode", "percentile_cont", "percentile_disc" -> {
                Collections.reverse(inputs);
                if (name.equals("median")) {
                    inputs.add(new Expression.Literal(0.5, DataType.DOUBLE));
                }
                order.add(new SortKey(
                        0, !call.order().isEmpty() && call.order().get(0).descending(), false));
            }
            case "string_agg", "any_value" -> addOrder(call, inputs, order);
            case "array_agg" -> {
                name = "string_agg";
                asPiecesOfAnArray(call, inputs);
                addOrder(call, inputs, order);
            }
            case "json_agg", "jsonb_agg", "json_object_agg", "jsonb_object_agg" -> {
                JsonCollection.convert(inputs, call.type());
                addOrder(call, inputs, order);
            }
            case "count_if", "countif" -> {
                name = "sum";
                inputs.set(0, new Expression.Cast(inputs.get(0), DataType.INTEGER, false));
            }
            default -> {}
        }
        if (call.filter() != null) {
            applyFilter(call.filter(), inputs);
        }
        boolean distinct = call.distinct() && !IDEMPOTENT.contains(name);
        return new AggregateFunction(name, List.copyOf(inputs), List.copyOf(order), distinct, call.type());
    }

    /** As {@link #of}, for a caller that hands the accumulator just these inputs, constants and all. */
    public static AggregateFunction ofGroups(AggregateCall call) {
        List<Expression> quotient = QuotientSum.inputsOf(call);
        return of(
                quotient == null
                        ? call
                        : new AggregateCall(QuotientSum.NAME, quotient, false, call.filter(), List.of(), call.type()));
    }

    private static void addOrder(AggregateCall call, List<Expression> inputs, List<SortKey> order) {
        for (AggregateCall.Ordering ordering : call.order()) {
            order.add(new SortKey(inputs.size(), ordering.descending(), ordering.nullsFirst()));
            inputs.add(ordering.value());
        }
        if (sortsDistinctValues(call)) {
            order.add(new SortKey(inputs.size(), false, false));
            inputs.add(call.arguments().get(0));
        }
    }

    /** Whether a call lists its distinct values in ascending order unasked, as it does in PostgreSQL. */
    public static boolean sortsDistinctValues(AggregateCall call) {
        return call.distinct()
                && call.order().isEmpty()
                && (call.function().equals("array_agg") || JsonCollection.NAMES.contains(call.function()));
    }

    /** Whether the value lists a group's rows, and so shows the order in which they came. */
    public boolean listsRows() {
        return name.equals("string_agg") || JsonCollection.NAMES.contains(name);
    }

    /**
     * The bytes of an array are those of its elements end to end. So {@code array_agg} joins arrays of one element with
     * nothing between them, and a NULL becomes an element like any other.
     */
    private static void asPiecesOfAnArray(AggregateCall call, List<Expression> inputs) {
        inputs.set(0, new Expression.Call("array_of", call.arguments(), call.type()));
        inputs.add(new Expression.Literal(List.of(), call.type()));
    }

    /** The same aggregate over rows that are already distinct. */
    public AggregateFunction withoutDistinct() {
        return new AggregateFunction(name, inputs, order, false, type);
    }

    /** Whether the value comes from all of a group's rows in an order, and not from a state of bounded size. */
    public boolean keepsRows() {
        return !order.isEmpty() || listsRows();
    }

    /** The percentile that this aggregate is, if it is one. */
    public @Nullable Percentile percentile() {
        return switch (name) {
            case "median", "percentile_cont" -> new Percentile(true, type);
            case "percentile_disc" -> new Percentile(false, type);
            default -> null;
        };
    }

    /** Whether this is {@code COUNT(DISTINCT)} of a 64-bit value, which has an accumulator of its own. */
    public boolean countsDistinctIntegers() {
        return distinct
                && name.equals("count")
                && inputs.size() == 1
                && inputs.get(0).type().layout() == Layout.LONG;
    }

    /** An accumulator with no groups yet. */
    public Accumulator newAccumulator(Reservation memory, Run run) {
        if (countsDistinctIntegers()) {
            return new DistinctIntegerCount(memory, run);
        }
        Accumulator plain = newPlainAccumulator(memory, run);
        return distinct ? new DistinctRows(memory, Expressions.types(inputs), plain, run) : plain;
    }

    private static void applyFilter(Expression filter, List<Expression> inputs) {
        if (inputs.isEmpty()) {
            inputs.add(new Expression.Literal(true, DataType.BOOLEAN));
        }
        for (int i = 0; i < inputs.size(); i++) {
            Expression input = inputs.get(i);
            if (i == 0 || Evaluators.canFail(input)) {
                Expression absent = new Expression.Literal(null, input.type());
                inputs.set(i, new Expression.Case(List.of(filter, input, absent), input.type()));
            }
        }
    }

    private Accumulator newPlainAccumulator(Reservation memory, Run run) {
        Percentile percentile = percentile();
        if (percentile != null) {
            return SelectedPercentile.suits(inputs)
                    ? new SelectedPercentile(memory, this, percentile, run)
                    : collect(Summaries.of(percentile), memory, run);
        }
        return switch (name) {
            case "count", "regr_count" -> new Count(memory, inputs.size());
            case "sum" -> sum(false, memory);
            case QuotientSum.NAME -> new QuotientSum(memory, inputs);
            case "avg" -> sum(true, memory);
            case "min", "bool_and", "every" -> extreme(false, memory);
            case "max", "bool_or" -> extreme(true, memory);
            case "any_value" -> order.isEmpty() ? extreme(false, memory) : collect(Summaries::first, memory, run);
            case "bit_and" -> new WordFold(memory, WordFold.Operation.AND, Layout.LONG);
            case "bit_or" -> new WordFold(memory, WordFold.Operation.OR, Layout.LONG);
            case "bit_xor" -> new WordFold(memory, WordFold.Operation.XOR, Layout.LONG);
            case "approx_count_distinct" ->
                new DistinctSketch(memory, inputs.get(0).type());
            case WeightedSquares.NAME -> new WeightedSquares(memory);
            case "arg_max", "arg_min" ->
                new ArgumentOfExtreme(memory, Expressions.types(inputs), name.equals("arg_max"));
            case "mode" -> collect(Summaries::mode, memory, run);
            case "string_agg" -> collect(new Concatenation(), memory, run);
            case "json_agg", "jsonb_agg", "json_object_agg", "jsonb_object_agg" ->
                collect(new JsonCollection(name.endsWith("object_agg"), type.kind() == TypeKind.JSONB), memory, run);
            case "variance" -> statistic(Statistic.VAR_SAMP, memory);
            case "stddev" -> statistic(Statistic.STDDEV_SAMP, memory);
            default -> statistic(Statistic.valueOf(name.toUpperCase(Locale.ROOT)), memory);
        };
    }

    private Accumulator statistic(Statistic statistic, Reservation memory) {
        return type.kind() == TypeKind.NUMERIC
                ? NumericTotals.spread(memory, statistic)
                : new Moments(memory, statistic, inputs.size());
    }

    private Accumulator sum(boolean average, Reservation memory) {
        DataType input = inputs.get(0).type();
        if (input.kind() == TypeKind.INTERVAL) {
            return new IntervalSum(memory, average);
        }
        if (input.kind() == TypeKind.NUMERIC) {
            return NumericTotals.sum(memory, average);
        }
        return input.kind().isFloating()
                ? new FloatingSum(memory, type, average)
                : new ExactSum(memory, input, type, average);
    }

    private Accumulator extreme(boolean greatest, Reservation memory) {
        return switch (type.layout()) {
            case LONG, DOUBLE ->
                new WordFold(memory, greatest ? WordFold.Operation.MAX : WordFold.Operation.MIN, type.layout());
            case WIDE -> new WideExtreme(memory, type, greatest);
            case BYTES -> new BytesExtreme(memory, type, greatest);
        };
    }

    private Accumulator collect(CollectedRows.Summary summary, Reservation memory, Run run) {
        return new CollectedRows(memory, Expressions.types(inputs), order, summary, type, run);
    }
}
