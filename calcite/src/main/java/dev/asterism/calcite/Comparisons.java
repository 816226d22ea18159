package dev.asterism.calcite;

import com.google.common.collect.BoundType;
import com.google.common.collect.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.Sarg;
import org.jspecify.annotations.Nullable;

/** Writes comparisons so that they give Calcite's answer. A column compared with a constant stays bare, for indexes and block bounds. */
final class Comparisons {
    private final Scalars scalars;

    /**
     * A side of a comparison.
     *
     * @param constant whether it is a literal or a parameter
     * @param literal its value, if that is known and not NULL
     */
    private record Side(
            Sql sql,
            RelDataType type,
            boolean constant,
            @Nullable Object literal) {}

    Comparisons(Scalars scalars) {
        this.scalars = scalars;
    }

    Optional<Sql> compare(SqlKind kind, RexNode left, RexNode right) {
        return side(left)
                .flatMap(first -> side(right)
                        .flatMap(second -> first.constant()
                                ? compare(kind.reverse(), second, first)
                                : compare(kind, first, second)));
    }

    /** Calcite's {@code SEARCH}: a set of ranges, and the answer for NULL. */
    Optional<Sql> search(RexNode operand, RexLiteral argument) {
        Sarg<?> sarg = Objects.requireNonNull(argument.getValueAs(Sarg.class));
        return side(operand)
                .flatMap(value -> within(value, sarg, argument.getType()).map(test -> switch (sarg.nullAs) {
                    case UNKNOWN -> test;
                    case TRUE -> Sql.of("(%s OR %s IS NULL)", test, value.sql());
                    case FALSE -> Sql.of("(%s AND %s IS NOT NULL)", test, value.sql());
                }));
    }

    private Optional<Side> side(RexNode operand) {
        RexNode node = scalars.uncast(operand);
        Object literal = node instanceof RexLiteral constant ? constant.getValueAs(Comparable.class) : null;
        return scalars.write(node)
                .map(sql -> new Side(
                        sql, node.getType(), node instanceof RexLiteral || node instanceof RexDynamicParam, literal));
    }

    private static Optional<Sql> compare(SqlKind kind, Side left, Side right) {
        Family family = Family.of(left.type());
        if (!areComparable(left.type(), right.type())) {
            return Optional.empty();
        }
        boolean ordering = SqlKind.ORDER_COMPARISON.contains(kind);
        boolean nullSafe = kind == SqlKind.IS_DISTINCT_FROM || kind == SqlKind.IS_NOT_DISTINCT_FROM;
        if (right.constant() && !nullSafe) {
            if (family.hasMicroseconds()) {
                return Optional.of(withinMillisecond(kind, left.sql(), right.sql()));
            } else if (family == Family.FLOATING) {
                return withNumber(kind, left, right);
            } else if (family == Family.TEXT && (!ordering || sortsAlike(right.literal()))) {
                Sql test = relate(kind, left.sql(), right.sql());
                Sql indexed = left.sql().indexed();
                return Optional.of(
                        kind == SqlKind.EQUALS && indexed != null
                                ? both(relate(kind, indexed, right.sql()), test)
                                : test);
            }
        }
        Function<Sql, Optional<Sql>> key = ordering ? family::sortKey : family::key;
        return key.apply(left.sql())
                .flatMap(first -> key.apply(right.sql()).map(second -> relate(kind, first, second)));
    }

    private static boolean areComparable(RelDataType first, RelDataType second) {
        Family family = Family.of(first);
        return switch (family) {
            case INTEGER, DECIMAL -> Family.of(second).isExact();
            case TIMESTAMP -> first.getSqlTypeName() == second.getSqlTypeName();
            case OPAQUE -> first.getFamily().equals(second.getFamily());
            default -> family == Family.of(second);
        };
    }

    /** To Calcite, every microsecond of the constant's millisecond equals it. */
    private static Sql withinMillisecond(SqlKind kind, Sql value, Sql first) {
        Sql last = Sql.of("(%s + INTERVAL '999 microseconds')", first);
        return switch (kind) {
            case EQUALS -> Sql.of("(%s BETWEEN %s AND %s)", value, first, last);
            case NOT_EQUALS -> Sql.of("(%s NOT BETWEEN %s AND %s)", value, first, last);
            case GREATER_THAN, LESS_THAN_OR_EQUAL -> relate(kind, value, last);
            default -> relate(kind, value, first);
        };
    }

    /** Asterism's NaN is the largest number, and Calcite's is neither above nor below any. */
    private static Optional<Sql> withNumber(SqlKind kind, Side value, Side constant) {
        if (!(constant.literal() instanceof Number number) || !Double.isFinite(number.doubleValue())) {
            return Optional.empty();
        }
        Sql test = relate(kind, value.sql(), constant.sql());
        boolean above = kind == SqlKind.GREATER_THAN || kind == SqlKind.GREATER_THAN_OR_EQUAL;
        return Optional.of(above ? both(test, Sql.of("(%s <> 'NaN')", value.sql())) : test);
    }

    /** UTF-16 units and code points order two texts differently only where both have a unit from the surrogates upward. */
    private static boolean sortsAlike(@Nullable Object literal) {
        return literal instanceof NlsString text
                && text.getValue().chars().allMatch(unit -> unit < Character.MIN_SURROGATE);
    }

    private static Optional<Sql> within(Side value, Sarg<?> sarg, RelDataType type) {
        if (sarg.isAll() || sarg.isNone()) {
            return Optional.of(Sql.of("CASE WHEN %s IS NOT NULL THEN " + sarg.isAll() + " END", value.sql()));
        }
        Family family = Family.of(value.type());
        boolean listable = family != Family.FLOATING && !family.hasMicroseconds() && areComparable(value.type(), type);
        if (listable && sarg.isPoints()) {
            return points(sarg.rangeSet.asRanges(), type).map(list -> {
                Sql test = Sql.of("(%s IN (%s))", value.sql(), list);
                Sql indexed = value.sql().indexed();
                return indexed == null ? test : both(Sql.of("(%s IN (%s))", indexed, list), test);
            });
        }
        if (sarg.isComplementedPoints()) {
            return within(value, sarg.negate(), type).map(test -> Sql.of("(NOT %s)", test));
        }
        return Sql.<Range<?>>all(List.copyOf(sarg.rangeSet.asRanges()), range -> within(value, range, type))
                .map(tests -> Sql.of("(%s)", Sql.join(" OR ", tests)));
    }

    private static Optional<Sql> points(Set<? extends Range<?>> points, RelDataType type) {
        return Sql.<Range<?>>all(List.copyOf(points), point -> Constants.literal(point.lowerEndpoint(), type))
                .map(values -> Sql.join(", ", values));
    }

    private static Optional<Sql> within(Side value, Range<?> range, RelDataType type) {
        List<Optional<Sql>> bounds = new ArrayList<>();
        if (range.hasLowerBound()) {
            boolean open = range.lowerBoundType() == BoundType.OPEN;
            bounds.add(bound(
                    open ? SqlKind.GREATER_THAN : SqlKind.GREATER_THAN_OR_EQUAL, value, range.lowerEndpoint(), type));
        }
        if (range.hasUpperBound()) {
            boolean open = range.upperBoundType() == BoundType.OPEN;
            bounds.add(
                    bound(open ? SqlKind.LESS_THAN : SqlKind.LESS_THAN_OR_EQUAL, value, range.upperEndpoint(), type));
        }
        return Sql.<Optional<Sql>>all(bounds, bound -> bound).map(tests -> Sql.of("(%s)", Sql.join(" AND ", tests)));
    }

    private static Optional<Sql> bound(SqlKind kind, Side value, Object end, RelDataType type) {
        return Constants.literal(end, type).flatMap(sql -> compare(kind, value, new Side(sql, type, true, end)));
    }

    private static Sql relate(SqlKind kind, Sql left, Sql right) {
        String symbol = switch (kind) {
            case EQUALS -> "=";
            case NOT_EQUALS -> "<>";
            case LESS_THAN -> "<";
            case LESS_THAN_OR_EQUAL -> "<=";
            case GREATER_THAN -> ">";
            case GREATER_THAN_OR_EQUAL -> ">=";
            default -> kind.name().replace('_', ' ');
        };
        return Sql.of("(%s " + symbol + " %s)", left, right);
    }

    private static Sql both(Sql first, Sql second) {
        return Sql.of("(%s AND %s)", first, second);
    }
}
