package dev.asterism.planner.estimate;

import dev.asterism.executor.evaluate.Memberships;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.And;
import dev.asterism.executor.expression.Expression.Cast;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.In;
import dev.asterism.executor.expression.Expression.IsNull;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.executor.expression.Expression.Parameter;
import dev.asterism.executor.expression.Relation;
import dev.asterism.planner.logical.Columns;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Guesses what conditions leave, taking values as evenly spread and columns as independent. */
final class FilterEstimator {
    private static final double UNKNOWN_CONDITION = 0.25;
    private static final double UNKNOWN_RANGE = 0.35;
    private static final double UNKNOWN_EQUALITY = 0.05;
    private static final int UNKNOWN_ELEMENTS = 10;

    private final List<@Nullable Object> parameters;

    FilterEstimator(List<@Nullable Object> parameters) {
        this.parameters = parameters;
    }

    /** Each condition narrows its column for the next, so two bounds make one range. */
    Profile apply(Profile input, List<Expression> conditions) {
        if (conditions.isEmpty()) {
            return input;
        }
        Map<Integer, ValueProfile> narrowed = new HashMap<>();
        Profile current = input.with(narrowed::get);
        double kept = 1;
        for (Expression condition : conditions) {
            double fraction = selectivity(current, condition);
            kept *= fraction;
            if (subject(condition) instanceof Column column) {
                narrowed.put(column.channel(), narrow(current.of(column), condition, fraction));
            }
        }
        return input.thinned(kept).with(narrowed::get);
    }

    /** The value that a condition compares with constants, if it does. */
    private static @Nullable Expression subject(Expression condition) {
        if (condition instanceof In in) {
            return in.value();
        }
        return condition instanceof Comparison comparison
                        && Columns.ids(comparison.right()).isEmpty()
                ? comparison.left()
                : null;
    }

    private ValueProfile narrow(ValueProfile column, Expression condition, double fraction) {
        double low = column.minimum();
        double high = column.maximum();
        if (condition instanceof Comparison comparison && !Double.isNaN(position(comparison.right()))) {
            double bound = position(comparison.right());
            switch (comparison.relation()) {
                case LESS, LESS_OR_EQUAL -> high = Math.min(high, bound);
                case GREATER, GREATER_OR_EQUAL -> low = Math.max(low, bound);
                default -> {}
            }
        }
        return column.narrowed(fraction, low, high);
    }

    double selectivity(Profile input, Expression condition) {
        if (condition instanceof And) {
            return apply(input, condition.operands()).rows() / input.rows();
        } else if (condition instanceof Or) {
            double missed = 1;
            for (Expression operand : condition.operands()) {
                missed *= 1 - selectivity(input, operand);
            }
            return 1 - missed;
        } else if (condition instanceof Not not) {
            return Math.max(UNKNOWN_EQUALITY, 1 - selectivity(input, not.operand()));
        } else if (condition instanceof IsNull test) {
            return Math.max(UNKNOWN_EQUALITY, input.of(test.operand()).nullFraction());
        } else if (condition instanceof In in) {
            return Math.min(1, in.candidates().size() * equality(input, in.value()));
        } else if (Memberships.isOfConstant(condition)) {
            return Math.min(
                    1, UNKNOWN_ELEMENTS * equality(input, condition.operands().get(0)));
        } else if (condition instanceof Comparison comparison) {
            return comparison(input, comparison);
        }
        return UNKNOWN_CONDITION;
    }

    private double comparison(Profile input, Comparison comparison) {
        return switch (comparison.relation()) {
            case EQUAL, NOT_DISTINCT -> equality(input, comparison);
            case NOT_EQUAL -> Math.max(0.5, 1 - equality(input, comparison));
            case LESS, LESS_OR_EQUAL -> range(input, comparison, true);
            case GREATER, GREATER_OR_EQUAL -> range(input, comparison, false);
        };
    }

    private static double equality(Profile input, Comparison comparison) {
        double left = equality(input, comparison.left());
        return Columns.ids(comparison.right()).isEmpty() ? left : Math.min(left, equality(input, comparison.right()));
    }

    /** A function that is compared with a constant usually merges values, as a year does dates. */
    private static double equality(Profile input, Expression value) {
        ValueProfile profile = input.of(value);
        double one = (1 - profile.nullFraction()) / profile.distinct();
        return value instanceof Column || value instanceof Cast ? one : Math.max(one, UNKNOWN_EQUALITY);
    }

    private double range(Profile input, Comparison comparison, boolean below) {
        ValueProfile values = input.of(comparison.left());
        double bound = position(comparison.right());
        double share =
                (below ? bound - values.minimum() : values.maximum() - bound) / (values.maximum() - values.minimum());
        if (Double.isNaN(share)) {
            return UNKNOWN_RANGE;
        }
        double oneValue = 1 / values.distinct();
        boolean inclusive =
                comparison.relation() == Relation.LESS_OR_EQUAL || comparison.relation() == Relation.GREATER_OR_EQUAL;
        return Math.max(oneValue, Math.min(1, share + (inclusive ? oneValue : 0))) * (1 - values.nullFraction());
    }

    /** Where a constant lies, or is likely to; NaN for anything else. */
    double position(Expression constant) {
        if (constant instanceof Literal literal) {
            return ValueProfile.position(literal.value());
        }
        return isKnown(constant) ? ValueRange.position(constant, parameters) : Double.NaN;
    }

    /** Whether an expression is made of literals, and parameters whose values were given, by casts alone. */
    private boolean isKnown(Expression constant) {
        return constant instanceof Literal
                || (constant instanceof Parameter parameter && parameter.index() < parameters.size())
                || (constant instanceof Cast cast && isKnown(cast.operand()));
    }
}
