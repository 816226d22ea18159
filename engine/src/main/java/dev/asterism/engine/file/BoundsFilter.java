package dev.asterism.engine.file;

import dev.asterism.executor.evaluate.Evaluator;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.function.Casts;
import dev.asterism.formats.file.ColumnBounds;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tells from the bounds of a file's columns whether any row may pass a condition. The condition is rewritten over the
 * bounds, so that {@code x < 5} becomes {@code least < 5}, and is evaluated as any other. Rows are skipped only if that is
 * false: a bound that is not known is NULL.
 */
final class BoundsFilter implements Predicate<IntFunction<ColumnBounds>> {
    // The channels that the rewritten condition has for each column.
    private static final int LEAST = 0;
    private static final int GREATEST = 1;
    private static final int MAY_HAVE_NULLS = 2;
    private static final int MAY_HAVE_VALUES = 3;
    private static final int CHANNELS = 4;

    private static final int LONGEST_LIST = 1000;
    private static final Expression MAYBE = new Expression.Literal(true, DataType.BOOLEAN);
    /** Stands for a column that the condition does not read. */
    private static final ColumnBounds UNREAD = ColumnBounds.unknown(DataType.BOOLEAN);

    private final Evaluator verdict;
    /** The channels that the verdict reads. */
    private final BitSet channels;

    private BoundsFilter(Evaluator verdict, BitSet channels) {
        this.channels = channels;
        this.verdict = verdict;
    }

    /** Null if bounds cannot tell anything about the condition. */
    static @Nullable BoundsFilter of(Expression condition, EvaluationContext evaluation) {
        Expression rewritten = overBounds(condition, evaluation);
        BitSet channels = Expressions.channels(rewritten);
        return channels.isEmpty() ? null : new BoundsFilter(Evaluators.evaluator(rewritten, evaluation), channels);
    }

    /** Whether a condition is true for no row, whatever its columns hold. Only its constant parts can say so. */
    static boolean neverPasses(Expression condition, EvaluationContext evaluation) {
        if (Expressions.channels(condition).isEmpty()) {
            try {
                return !Evaluators.isVolatile(condition)
                        && !Boolean.TRUE.equals(Evaluators.constant(condition, evaluation));
            } catch (AsterismException failure) {
                // The query raises this again, if a row reaches that part.
                return false;
            }
        }
        Predicate<Expression> never = operand -> neverPasses(operand, evaluation);
        return (condition instanceof Expression.And
                        && condition.operands().stream().anyMatch(never))
                || (condition instanceof Expression.Or
                        && condition.operands().stream().allMatch(never));
    }

    @Override
    public boolean test(IntFunction<ColumnBounds> columns) {
        List<Vector> row = new ArrayList<>();
        for (int first = 0; first < channels.length(); first += CHANNELS) {
            ColumnBounds column =
                    channels.nextSetBit(first) < first + CHANNELS ? columns.apply(first / CHANNELS) : UNREAD;
            row.addAll(List.of(
                    column.least(),
                    column.greatest(),
                    LongVector.of(column.mayHaveNulls() ? 1 : 0),
                    LongVector.of(column.mayHaveValues() ? 1 : 0)));
        }
        try {
            return !Boolean.FALSE.equals(Values.read(
                    DataType.BOOLEAN, verdict.evaluate(Batch.of(1, row)).flatten(), 0));
        } catch (AsterismException failure) {
            // A bound need not be the value of any row, so it is for the rows to fail.
            return true;
        }
    }

    private static Expression overBounds(Expression condition, EvaluationContext evaluation) {
        if (Expressions.channels(condition).isEmpty()) {
            return new Expression.Literal(!neverPasses(condition, evaluation), DataType.BOOLEAN);
        } else if (condition instanceof Expression.And || condition instanceof Expression.Or) {
            return condition.withOperands(condition.operands().stream()
                    .map(operand -> overBounds(operand, evaluation))
                    .toList());
        } else if (condition instanceof Expression.Comparison test) {
            return Expressions.channels(test.right()).isEmpty()
                    ? compared(test.left(), test.relation(), test.right())
                    : compared(test.right(), test.relation().mirrored(), test.left());
        } else if (condition instanceof Expression.In in && in.candidates().size() <= LONGEST_LIST) {
            return new Expression.Or(in.candidates().stream()
                    .map(candidate -> compared(in.value(), Relation.EQUAL, candidate))
                    .toList());
        } else if (condition instanceof Expression.IsNull test && keepsOrder(test.operand())) {
            return flag(test.operand(), MAY_HAVE_NULLS);
        } else if (condition instanceof Expression.Not not
                && not.operand() instanceof Expression.IsNull test
                && keepsOrder(test.operand())) {
            return flag(test.operand(), MAY_HAVE_VALUES);
        }
        return MAYBE;
    }

    private static Expression compared(Expression column, Relation relation, Expression value) {
        if (!keepsOrder(column) || !Expressions.channels(value).isEmpty() || Evaluators.isVolatile(value)) {
            return MAYBE;
        }
        Expression least = bound(column, LEAST);
        Expression greatest = bound(column, GREATEST);
        Expression inRange = switch (relation) {
            case LESS, LESS_OR_EQUAL -> new Expression.Comparison(relation, least, value);
            case GREATER, GREATER_OR_EQUAL -> new Expression.Comparison(relation, greatest, value);
            case EQUAL, NOT_DISTINCT ->
                new Expression.And(List.of(
                        new Expression.Comparison(Relation.LESS_OR_EQUAL, least, value),
                        new Expression.Comparison(Relation.GREATER_OR_EQUAL, greatest, value)));
            case NOT_EQUAL ->
                new Expression.Or(List.of(
                        new Expression.Comparison(relation, least, value),
                        new Expression.Comparison(relation, greatest, value)));
        };
        Expression someValue = new Expression.And(List.of(flag(column, MAY_HAVE_VALUES), inRange));
        return relation == Relation.NOT_DISTINCT
                ? new Expression.Or(List.of(flag(column, MAY_HAVE_NULLS), someValue))
                : someValue;
    }

    /** Whether this is a column, perhaps under casts that never turn two values around. */
    private static boolean keepsOrder(Expression value) {
        if (!(value instanceof Expression.Cast cast)) {
            return value instanceof Expression.Column;
        }
        DataType from = cast.operand().type();
        DataType to = cast.type();
        return keepsOrder(cast.operand())
                && (Casts.isIdentity(from, to)
                        || (from.kind().isNumeric() && to.kind().isNumeric())
                        || (from.kind() == TypeKind.DATE && to.kind() == TypeKind.TIMESTAMP)
                        || (from.kind() == TypeKind.TIMESTAMP && to.kind() == TypeKind.DATE));
    }

    private static Expression bound(Expression value, int which) {
        return Expressions.replaceColumns(
                value, column -> new Expression.Column(CHANNELS * column.channel() + which, column.type()));
    }

    private static Expression flag(Expression value, int which) {
        return new Expression.Column(CHANNELS * Expressions.channels(value).nextSetBit(0) + which, DataType.BOOLEAN);
    }
}
