package dev.asterism.planner.rollup;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Case;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Writes a query's expressions over the rows of a rollup, or throws a {@link Mismatch} if it keeps too little for that. */
final class RollupColumns {
    private final RowMatch match;
    private final Likeness likeness;
    private final RollupChoice choice;
    private final Function<Expression, String> describer;
    private final List<Column> columns;
    private final List<Expression> keys;
    private final List<Measure> measures;
    private final List<TimeGrain> grains = new ArrayList<>();
    private boolean needsNetRows;
    private boolean readsFragile;

    /** There is a column for each key, and then one for each measure. */
    RollupColumns(
            RollupShape shape,
            List<Column> columns,
            RowMatch match,
            RollupChoice choice,
            Function<Expression, String> describer) {
        this.match = match;
        this.choice = choice;
        this.likeness = new Likeness(choice);
        this.describer = describer;
        this.columns = columns;
        this.keys = shape.keys().stream().map(match::ofRollup).toList();
        this.measures = shape.measures().stream()
                .map(measure -> measure.of(match.ofRollup(measure.argument())))
                .toList();
        for (int key = 0; key < keys.size(); key++) {
            Optional.ofNullable(TimeGrain.of(keys.get(key), columns.get(key))).ifPresent(grains::add);
        }
    }

    /** Whether rows that cancel each other must do so first, since a group that is gone would show or fail. */
    boolean needsNetRows() {
        return needsNetRows;
    }

    boolean readsFragile() {
        return readsFragile;
    }

    Expression of(Expression expression) {
        return noteFailure(rewrite(expression));
    }

    /** The same, for an aggregate to which it matters only which values occur. */
    Expression occurring(Expression expression) {
        needsNetRows = true;
        return of(expression);
    }

    private Expression noteFailure(Expression expression) {
        needsNetRows |= Terms.failsOnSomeRows(expression);
        return expression;
    }

    private Expression rewrite(Expression expression) {
        if (!Columns.readsAny(expression, match.covered)) {
            return expression;
        }
        for (int key = 0; key < keys.size(); key++) {
            if (likeness.same(keys.get(key), expression)) {
                return columns.get(key);
            }
        }
        for (TimeGrain grain : grains) {
            Expression coarser = grain.substitute(expression, choice);
            if (coarser != null) {
                return coarser;
            }
        }
        if (expression instanceof Column) {
            throw new Mismatch("it does not group by " + describer.apply(expression));
        }
        return expression.withOperands(
                expression.operands().stream().map(this::rewrite).toList());
    }

    /** A measure's value for the base rows that one row of the rollup stands for. */
    Expression partial(Measure measure) {
        try {
            return noteFailure(derive(measure));
        } catch (Mismatch noKey) {
            throw new Mismatch("it has no %s of %s"
                    .formatted(
                            measure.kind() == Measure.Kind.SQUARES
                                    ? "variance"
                                    : measure.call().function(),
                            describer.apply(measure.argument())));
        }
    }

    private Expression derive(Measure wanted) {
        Measure measure =
                wanted.kind() == Measure.Kind.COUNT ? Formulas.counting(wanted.argument(), match.notNull) : wanted;
        Expression value = measure.argument();
        for (int place = 0; place < measures.size(); place++) {
            Measure stored = measures.get(place);
            if (stored.kind() == measure.kind() && likeness.same(stored.argument(), value)) {
                readsFragile |= stored.isFragile();
                return columns.get(keys.size() + place);
            }
        }
        if (measure.kind() == Measure.Kind.SUM
                && !Formulas.withoutWidening(value).equals(value)) {
            return Formulas.cast(derive(measure.of(Formulas.withoutWidening(value))), measure.type());
        }
        try {
            return ofKeys(measure, rewrite(value));
        } catch (Mismatch noKey) {
            if (value instanceof Case) {
                return byBranch(measure);
            }
            throw noKey;
        }
    }

    /** The measure of a value that is the same throughout a group. */
    private Expression ofKeys(Measure measure, Expression value) {
        Expression rows = columns.get(keys.size());
        DataType type = measure.type();
        if (Terms.isNull(value)) {
            return measure.kind() == Measure.Kind.COUNT ? Terms.bigint(0) : new Literal(null, type);
        }
        needsNetRows |= measure.isFragile();
        return switch (measure.kind()) {
            case COUNT -> new Case(List.of(Terms.notNull(value), rows, Terms.bigint(0)), type);
            case SUM -> Formulas.cast(Formulas.call("*", Formulas.cast(value, type), rows), type);
            case MIN, MAX -> value;
            case SQUARES -> Terms.onlyIf(Terms.notNull(value), new Literal(0.0, type));
        };
    }

    /** All rows of a group take the same branch, if the conditions read only keys. */
    private Expression byBranch(Measure measure) {
        // A branch may hold subtractions that the merging of this measure would pass over.
        needsNetRows |= measure.isFragile();
        List<Expression> operands = new ArrayList<>(measure.argument().operands());
        for (int i = 0; i < operands.size(); i++) {
            boolean isResult = i % 2 == 1 || i == operands.size() - 1;
            operands.set(i, isResult ? derive(measure.of(operands.get(i))) : rewrite(operands.get(i)));
        }
        return new Case(List.copyOf(operands), measure.type());
    }
}
