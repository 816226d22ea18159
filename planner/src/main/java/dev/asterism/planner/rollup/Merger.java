package dev.asterism.planner.rollup;

import dev.asterism.executor.accumulate.WeightedSquares;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Coalesce;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.type.DataType;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Collects the aggregates that add up rows of a rollup, and gives each measure's total over them. */
final class Merger {
    private final ColumnIds ids;
    private final Function<Measure, Expression> partials;
    private final BitSet notNull;
    private final Map<AggregateCall, Column> calls = new LinkedHashMap<>();

    /** The function gives a measure's value in one row. The set has the base columns that are never NULL. */
    Merger(ColumnIds ids, Function<Measure, Expression> partials, BitSet notNull) {
        this.ids = ids;
        this.partials = partials;
        this.notNull = notNull;
    }

    List<Definition<AggregateCall>> calls() {
        return Definition.of(calls);
    }

    Column aggregate(AggregateCall call) {
        return calls.computeIfAbsent(call, same -> ids.create(call.type()));
    }

    Expression total(Measure measure) {
        Expression partial = partials.apply(measure);
        return switch (measure.kind()) {
            case COUNT -> new Coalesce(List.of(merge("sum", measure, partial), Terms.bigint(0)), DataType.BIGINT);
            case SUM -> merge("sum", measure, partial);
            case MIN -> merge("min", measure, partial);
            case MAX -> merge("max", measure, partial);
            case SQUARES -> Formulas.call("+", merge("sum", measure, partial), betweenGroups(measure));
        };
    }

    /** That a group has base rows, since its stored rows do not cancel each other. */
    Expression hasRows() {
        return Formulas.exceeds(merge("sum", Measure.ROWS, partials.apply(Measure.ROWS)), 0);
    }

    private Expression betweenGroups(Measure squares) {
        Expression count = partials.apply(Formulas.counting(squares.argument(), notNull));
        Expression weight = Terms.cast(count, DataType.DOUBLE);
        Expression sum = partials.apply(new Measure(Measure.Kind.SUM, squares.argument()));
        return merge(
                WeightedSquares.NAME,
                squares,
                Terms.onlyIf(Formulas.exceeds(count, 0), Formulas.call("/", sum, weight)),
                weight);
    }

    /** A row that subtracts keeps the extremes of what was removed, which are not the group's. */
    private Column merge(String function, Measure measure, Expression... arguments) {
        Expression filter = measure.isSubtractable() ? null : Formulas.exceeds(partials.apply(Measure.ROWS), 0);
        return aggregate(new AggregateCall(function, List.of(arguments), false, filter, List.of(), measure.type()));
    }
}
