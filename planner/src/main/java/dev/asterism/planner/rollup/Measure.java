package dev.asterism.planner.rollup;

import dev.asterism.executor.aggregate.AggregateCatalog;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Case;
import dev.asterism.executor.expression.Expression.Cast;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.List;
import java.util.Locale;

/** A total that a rollup keeps for each group, and from which that of a union of groups follows. */
public record Measure(Kind kind, Expression argument) {
    /** How many rows a group has. In a row that subtracts, it is negative. */
    public static final Measure ROWS = new Measure(Kind.COUNT, Terms.TRUE);

    /** Each leaves NULLs out. */
    public enum Kind {
        COUNT,
        SUM,
        MIN,
        MAX,
        /** The sum of the squared deviations from the mean, of doubles. */
        SQUARES
    }

    public DataType type() {
        return switch (kind) {
            case COUNT -> DataType.BIGINT;
            case SUM ->
                AggregateCatalog.resolve("sum", List.of(argument.type())).result();
            case MIN, MAX, SQUARES -> argument.type();
        };
    }

    /** The aggregate that computes it from base rows. */
    public AggregateCall call() {
        if (equals(ROWS)) {
            return Terms.aggregate("count", type());
        }
        return kind == Kind.SQUARES
                ? Terms.aggregate("regr_sxx", type(), argument, argument)
                : Terms.aggregate(kind.name().toLowerCase(Locale.ROOT), type(), argument);
    }

    /** What that aggregate gives for one base row. */
    public Expression ofOneRow() {
        Expression isPresent = Terms.notNull(argument);
        return switch (kind) {
            case COUNT -> new Case(List.of(isPresent, Terms.bigint(1), Terms.bigint(0)), type());
            case SUM -> Terms.cast(argument, type());
            case MIN, MAX -> argument;
            // NaN for a value that is not finite.
            case SQUARES -> Formulas.call("-", argument, argument);
        };
    }

    /** Whether a row that subtracts holds it negated, which leaves exactly the value that the other rows give. */
    public boolean isSubtractable() {
        return kind == Kind.COUNT
                || (kind == Kind.SUM && !argument.type().kind().isFloating());
    }

    /** Whether removing rows may leave it wrong, so that their groups must be computed again. */
    public boolean isFragile() {
        return !isSubtractable() || mixesScales();
    }

    /** A sum of {@code NUMERIC} is shown with the largest scale among its values, which a subtraction does not lower. */
    boolean mixesScales() {
        return kind == Kind.SUM && argument.type().kind() == TypeKind.NUMERIC && !hasOneScale(argument);
    }

    /** The sum of the scales of its values. */
    Measure scales() {
        return new Measure(Kind.SUM, Formulas.call("scale", argument));
    }

    boolean isExtreme() {
        return kind == Kind.MIN || kind == Kind.MAX;
    }

    private static boolean hasOneScale(Expression value) {
        TypeKind kind = value.type().kind();
        if (kind != TypeKind.NUMERIC) {
            return kind.isInteger() || kind == TypeKind.DECIMAL;
        }
        return (value instanceof Cast
                        || (value instanceof Call call && call.function().equals("*")))
                && value.operands().stream().allMatch(Measure::hasOneScale);
    }

    Measure of(Expression other) {
        return new Measure(kind, other);
    }
}
