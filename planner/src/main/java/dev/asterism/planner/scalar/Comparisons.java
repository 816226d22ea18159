package dev.asterism.planner.scalar;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Cast;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.IsNull;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.expression.Relation;
import dev.asterism.planner.logical.Columns;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.Values;
import java.time.LocalDateTime;
import java.time.LocalTime;

/** The normal form of a comparison: a constant stands on the right, and a stored column is left bare. */
final class Comparisons {
    private Comparisons() {}

    static Expression simplify(Comparison comparison) {
        Expression left = comparison.left();
        Expression right = comparison.right();
        Relation relation = comparison.relation();
        if (Terms.isNull(left) || Terms.isNull(right)) {
            return relation == Relation.NOT_DISTINCT ? new IsNull(Terms.isNull(left) ? right : left) : Terms.UNKNOWN;
        }
        if (isReversed(comparison)) {
            return simplify(new Comparison(relation.mirrored(), right, left));
        }
        if (left instanceof Cast cast
                && cast.operand().type().kind() == TypeKind.DATE
                && right instanceof Literal literal
                && literal.value() instanceof LocalDateTime time) {
            return dateAgainstTimestamp(comparison, cast.operand(), time);
        }
        return comparison;
    }

    private static boolean isReversed(Comparison comparison) {
        if (comparison.left() instanceof Column left && comparison.right() instanceof Column right) {
            return comparison.relation() == Relation.EQUAL && left.channel() > right.channel();
        }
        return Columns.ids(comparison.left()).isEmpty()
                && !Columns.ids(comparison.right()).isEmpty();
    }

    /** A date plus an interval is a timestamp, so this is how most ranges of dates arrive. */
    private static Expression dateAgainstTimestamp(Comparison comparison, Expression date, LocalDateTime time) {
        Literal day = new Literal(time.toLocalDate(), DataType.DATE);
        if (time.toLocalTime().equals(LocalTime.MIDNIGHT) || Values.isInfinite(time)) {
            return new Comparison(comparison.relation(), date, day);
        }
        return switch (comparison.relation()) {
            case LESS, LESS_OR_EQUAL -> new Comparison(Relation.LESS_OR_EQUAL, date, day);
            case GREATER, GREATER_OR_EQUAL -> new Comparison(Relation.GREATER, date, day);
            case EQUAL, NOT_EQUAL, NOT_DISTINCT -> comparison;
        };
    }

    /** The opposite comparison. Every type is totally ordered, with NaN as the largest number. */
    static Expression negate(Comparison comparison) {
        Relation opposite = switch (comparison.relation()) {
            case EQUAL -> Relation.NOT_EQUAL;
            case NOT_EQUAL -> Relation.EQUAL;
            case LESS -> Relation.GREATER_OR_EQUAL;
            case LESS_OR_EQUAL -> Relation.GREATER;
            case GREATER -> Relation.LESS_OR_EQUAL;
            case GREATER_OR_EQUAL -> Relation.LESS;
            case NOT_DISTINCT -> null;
        };
        return opposite == null
                ? new Not(comparison)
                : simplify(new Comparison(opposite, comparison.left(), comparison.right()));
    }
}
