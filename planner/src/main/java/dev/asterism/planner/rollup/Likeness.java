package dev.asterism.planner.rollup;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.In;
import dev.asterism.executor.expression.Expression.IsNull;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.expression.Relation;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.scalar.Nulls;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.KeyForm;
import java.util.List;
import java.util.stream.IntStream;

/** Compares a rollup's expressions with a query's, in which literals may have become parameters. */
final class Likeness {
    private final RollupChoice choice;

    Likeness(RollupChoice choice) {
        this.choice = choice;
    }

    /** Whether two expressions have the same value for every row. */
    boolean same(Expression one, Expression other) {
        if (one.equals(other)) {
            return true;
        } else if (isFixed(one) && isFixed(other)) {
            return one.type().equals(other.type()) && KeyForm.equalMeansSame(one.type()) && areEqual(one, other);
        } else if (one instanceof Comparison first && other instanceof Comparison second) {
            return sameSides(first, second)
                    || sameSides(first, new Comparison(second.relation().mirrored(), second.right(), second.left()));
        } else if (one instanceof In first && other instanceof In second) {
            return same(first.value(), second.value())
                    && first.candidates().size() == second.candidates().size()
                    && IntStream.range(0, first.candidates().size())
                            .allMatch(i -> areEqual(
                                    first.candidates().get(i),
                                    second.candidates().get(i)));
        }
        List<Expression> operands = one.operands();
        return !operands.isEmpty()
                && operands.size() == other.operands().size()
                && one.withOperands(other.operands()).equals(other)
                && IntStream.range(0, operands.size())
                        .allMatch(i -> same(operands.get(i), other.operands().get(i)));
    }

    private boolean sameSides(Comparison one, Comparison other) {
        return one.relation() == other.relation()
                && same(one.left(), other.left())
                && ((isFixed(one.right()) && isFixed(other.right()))
                        ? areEqual(one.right(), other.right())
                        : same(one.right(), other.right()));
    }

    private boolean areEqual(Expression one, Expression other) {
        return one.equals(other) || relate(Relation.NOT_DISTINCT, one, other);
    }

    /** Whether a row that passes one condition passes another. */
    boolean implies(Expression given, Expression wanted) {
        if (same(given, wanted)) {
            return true;
        } else if (wanted instanceof Not not
                && not.operand() instanceof IsNull test
                && test.operand() instanceof Column column) {
            return Nulls.rejects(given, Columns.ids(column));
        } else if (!testsAgainstConstants(given)
                || !testsAgainstConstants(wanted)
                || !same(given.operands().get(0), wanted.operands().get(0))) {
            return false;
        } else if (given instanceof Comparison range && range.relation() != Relation.EQUAL) {
            return wanted instanceof Comparison wider && isWithin(range, wider);
        }
        return constants(given).stream()
                .allMatch(value -> wanted instanceof Comparison comparison
                        ? relate(comparison.relation(), value, comparison.right())
                        : constants(wanted).stream().allMatch(each -> areComparable(value, each))
                                && choice.holds(new In(value, constants(wanted))));
    }

    private boolean isWithin(Comparison range, Comparison wider) {
        for (Relation strict : List.of(Relation.LESS, Relation.GREATER)) {
            Relation inclusive = strict == Relation.LESS ? Relation.LESS_OR_EQUAL : Relation.GREATER_OR_EQUAL;
            if (List.of(strict, inclusive).containsAll(List.of(range.relation(), wider.relation()))) {
                return relate(
                        range.relation() == inclusive ? wider.relation() : inclusive, range.right(), wider.right());
            }
        }
        return false;
    }

    private boolean relate(Relation relation, Expression one, Expression other) {
        return areComparable(one, other) && choice.holds(new Comparison(relation, one, other));
    }

    private static boolean areComparable(Expression one, Expression other) {
        TypeKind kind = one.type().kind();
        return kind == other.type().kind()
                || (kind.isExact() && other.type().kind().isExact());
    }

    private static boolean testsAgainstConstants(Expression condition) {
        return (condition instanceof Comparison || condition instanceof In)
                && constants(condition).stream().allMatch(Likeness::isFixed);
    }

    private static List<Expression> constants(Expression test) {
        return test.operands().subList(1, test.operands().size());
    }

    private static boolean isFixed(Expression expression) {
        return Columns.ids(expression).isEmpty();
    }
}
