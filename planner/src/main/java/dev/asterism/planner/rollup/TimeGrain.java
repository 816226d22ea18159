package dev.asterism.planner.rollup;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Cast;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.scalar.time.TimeField;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.scalar.Simplifier;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A key that keeps a time only to some unit, such as its day, from which the coarser units follow. */
record TimeGrain(Expression time, TimeField unit, Column key) {
    private static final Map<String, TimeField> FUNCTIONS = Map.of(
            "year",
            TimeField.YEAR,
            "quarter",
            TimeField.QUARTER,
            "month",
            TimeField.MONTH,
            "last_day",
            TimeField.MONTH,
            "week",
            TimeField.WEEK,
            "day",
            TimeField.DAY,
            "dayofyear",
            TimeField.DAY,
            "dayofweek",
            TimeField.DAY,
            "hour",
            TimeField.HOUR,
            "minute",
            TimeField.MINUTE);

    /** The grain of a key, whose values are in a column; null if it is not a truncated time. */
    static @Nullable TimeGrain of(Expression value, Column key) {
        boolean truncates = value instanceof Cast
                || (value instanceof Call call && call.function().equals("date_trunc"));
        TimeField unit = truncates ? unitRead(value) : null;
        if (unit == null) {
            return null;
        }
        Expression time = plain(last(value));
        TimeField finest = time.type().kind() == TypeKind.TIMESTAMP_TZ ? TimeField.DAY : TimeField.MINUTE;
        boolean isTime = List.of(TypeKind.DATE, TypeKind.TIMESTAMP, TypeKind.TIMESTAMP_TZ)
                .contains(time.type().kind());
        // A zone's clock may jump by part of an hour, and decades do not fit into centuries.
        return isTime && unit.compareTo(finest) >= 0 && unit.compareTo(TimeField.YEAR) <= 0
                ? new TimeGrain(time, unit, key)
                : null;
    }

    /** An expression with the key in the place of the time; null unless that gives the same value. */
    @Nullable
    Expression substitute(Expression expression, RollupChoice choice) {
        if (expression instanceof Comparison range) {
            return range.left().equals(time) && Columns.ids(range.right()).isEmpty() && cutsBetweenUnits(range, choice)
                    ? new Comparison(range.relation(), Terms.cast(key, time.type()), range.right())
                    : null;
        }
        TimeField read = unitRead(expression);
        if (read == null || !plain(last(expression)).equals(time) || !liesWithin(read)) {
            return null;
        }
        List<Expression> operands = new ArrayList<>(expression.operands());
        operands.set(operands.size() - 1, Terms.cast(key, last(expression).type()));
        return Simplifier.simplifyRoot(expression.withOperands(operands));
    }

    private boolean liesWithin(TimeField other) {
        return unit == other || (unit != TimeField.WEEK && unit.compareTo(other) < 0);
    }

    private boolean cutsBetweenUnits(Comparison range, RollupChoice choice) {
        Expression start = switch (range.relation()) {
            case GREATER_OR_EQUAL, LESS -> range.right();
            case GREATER, LESS_OR_EQUAL ->
                time.type().kind() == TypeKind.DATE
                        ? Formulas.call("+", range.right(), new Literal(1L, DataType.INTEGER))
                        : null;
            case EQUAL, NOT_EQUAL, NOT_DISTINCT -> null;
        };
        if (start == null || time.type().kind() == TypeKind.TIMESTAMP_TZ) {
            return false;
        }
        Expression moment = Terms.cast(start, DataType.TIMESTAMP);
        Expression truncated = Formulas.call("date_trunc", new Literal(unit.name(), DataType.VARCHAR), moment);
        return choice.holds(new Comparison(Relation.EQUAL, truncated, moment));
    }

    /** The largest unit within which an expression of a time, its last operand, does not change; null if none is known. */
    private static @Nullable TimeField unitRead(Expression expression) {
        if (expression instanceof Cast cast) {
            return cast.type().kind() == TypeKind.DATE ? TimeField.DAY : null;
        } else if (!(expression instanceof Call call)) {
            return null;
        } else if (call.operands().size() == 1) {
            return FUNCTIONS.get(call.function());
        } else if (call.operands().size() != 2
                || !List.of("date_trunc", "extract", "date_part").contains(call.function())
                || !(call.operands().get(0) instanceof Literal)) {
            return null;
        }
        try {
            TimeField field = TimeField.parse(
                    String.valueOf(((Literal) expression.operands().get(0)).value()));
            return switch (field) {
                case DOW, ISODOW, DOY -> TimeField.DAY;
                case ISOYEAR -> TimeField.WEEK;
                default -> field.compareTo(TimeField.MILLENNIUM) <= 0 ? field : null;
            };
        } catch (AsterismException notAField) {
            return null;
        }
    }

    private static Expression last(Expression expression) {
        return expression.operands().get(expression.operands().size() - 1);
    }

    /** A date is the same time as its midnight. */
    private static Expression plain(Expression time) {
        return time instanceof Cast cast
                        && cast.operand().type().kind() == TypeKind.DATE
                        && cast.type().kind() == TypeKind.TIMESTAMP
                ? cast.operand()
                : time;
    }
}
