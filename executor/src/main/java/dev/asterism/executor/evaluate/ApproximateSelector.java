package dev.asterism.executor.evaluate;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.expression.Relation;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.Batch;
import java.util.List;

/**
 * An inequality of {@code NUMERIC} values, such as {@code total / average > 1.2}. Exact quotients have some twenty digits
 * and are slow, but in most rows the two sides are so far apart that an {@link Approximation} decides. The exact condition
 * tests only the rest, so the answer is always its own.
 */
record ApproximateSelector(Approximation smaller, Approximation larger, Selector exact) implements Selector {
    /** With a larger error few rows would be decided, and errors would no longer simply add up. */
    private static final double LARGEST_ERROR = 1e-4;

    /** The exact selector itself, if the comparison does not suit. */
    static Selector of(Comparison comparison, Relation relation, Selector exact, ExpressionCompiler compiler) {
        boolean less = relation == Relation.LESS || relation == Relation.LESS_OR_EQUAL;
        boolean greater = relation == Relation.GREATER || relation == Relation.GREATER_OR_EQUAL;
        if (!(less || greater) || !isSlow(comparison)) {
            return exact;
        }
        Approximation left = Approximation.of(comparison.left(), compiler);
        Approximation right = Approximation.of(comparison.right(), compiler);
        return left.error() + right.error() > LARGEST_ERROR
                ? exact
                : new ApproximateSelector(less ? left : right, less ? right : left, exact);
    }

    /** A column and a constant are compared quickly as they are. Conditions within others would be compiled over and over. */
    private static boolean isSlow(Comparison comparison) {
        List<Expression> sides = comparison.operands();
        return sides.stream().allMatch(Approximation::isExact)
                && sides.stream().anyMatch(side -> side.type().kind() == TypeKind.NUMERIC)
                && !(comparison.left() instanceof Column
                        && Expressions.channels(comparison.right()).isEmpty())
                && depthOfComparisons(comparison) <= 2
                && !Evaluators.isVolatile(comparison);
    }

    private static int depthOfComparisons(Expression expression) {
        int depth = 0;
        for (Expression operand : expression.operands()) {
            depth = Math.max(depth, depthOfComparisons(operand));
        }
        return depth + (expression instanceof Comparison ? 1 : 0);
    }

    @Override
    public int select(Batch batch, int[] out) {
        int size = batch.rowCount();
        if (size == 0) {
            return 0;
        }
        double[] low = smaller.evaluate(batch);
        double[] high = larger.evaluate(batch);
        double tolerance = 2 * (smaller.error() + larger.error());
        byte[] passes = new byte[size];
        int[] doubtful = new int[size];
        int doubts = 0;
        for (int row = 0; row < size; row++) {
            double gap = high[row] - low[row];
            passes[row] = (byte) (~Double.doubleToRawLongBits(gap) >>> 63);
            if (!(Math.abs(gap) > tolerance * (Math.abs(high[row]) + Math.abs(low[row])))) {
                passes[row] = 0;
                doubtful[doubts++] = row;
            }
        }
        for (int i = doubts == 0 ? -1 : exact.select(batch.select(doubtful, doubts), out) - 1; i >= 0; i--) {
            passes[doubtful[out[i]]] = 1;
        }
        int count = 0;
        for (int row = 0; row < size; row++) {
            out[count] = row;
            count += passes[row];
        }
        return count;
    }
}
