package dev.asterism.executor.evaluate;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Case;
import dev.asterism.executor.expression.Expression.Cast;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.NumericBytes;
import dev.asterism.storage.vector.NumericVector;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.WideVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Computes {@code NUMERIC} arithmetic in doubles, to within a known share of each value. A row for which that cannot be
 * promised gives NaN: one that is NULL, would raise an error, is of an extreme size, or loses digits in a subtraction.
 *
 * @param values gives doubles with no NULLs
 * @param error the largest error of a value, as a share of it
 */
record Approximation(Evaluator values, double error) {
    /** Covers the roundings of one step, both in doubles and to the 16 digits that an exact quotient has at least. */
    private static final double STEP_ERROR = 2e-15;

    /** A sum may be this many times smaller than its terms, and its error then that many times greater. */
    private static final double MOST_CANCELLED = 1e3;

    /** Products of values within this size, or its inverse, neither overflow nor round to zero. */
    private static final double LARGEST = 1e100;

    private static final Set<String> OPERATORS = Set.of("+", "-", "*", "/", "abs", "negate");

    /** Approximates an exact number. The compiler evaluates its parts that are not such arithmetic. */
    static Approximation of(Expression number, ExpressionCompiler compiler) {
        if (number.type().kind() != TypeKind.NUMERIC
                || Expressions.channels(number).isEmpty()) {
            return ofExact(number, compiler);
        } else if (number instanceof Case choice) {
            return ofCase(choice, compiler);
        } else if (!number.operands().stream().allMatch(Approximation::isExact)) {
            return ofExact(number, compiler);
        } else if (number instanceof Cast cast) {
            return of(cast.operand(), compiler);
        } else if (number instanceof Call call && OPERATORS.contains(call.function())) {
            Approximation first = of(call.operands().get(0), compiler);
            return call.operands().size() == 1
                    ? first.signed(call.function().equals("abs"))
                    : first.combine(
                            call.function().charAt(0), of(call.operands().get(1), compiler));
        }
        return ofExact(number, compiler);
    }

    static boolean isExact(Expression value) {
        return value.type().kind().isExactAtAnyScale();
    }

    double[] evaluate(Batch batch) {
        return ((DoubleVector) values.evaluate(batch).flatten()).values();
    }

    private static Approximation ofCase(Case choice, ExpressionCompiler compiler) {
        List<Selector> conditions = new ArrayList<>();
        List<Evaluator> results = new ArrayList<>();
        double error = 0;
        List<Expression> operands = choice.operands();
        for (int i = 0; i < operands.size(); i++) {
            if (i % 2 == 0 && i < operands.size() - 1) {
                conditions.add(compiler.selector(operands.get(i), true));
            } else if (isExact(operands.get(i))) {
                Approximation result = of(operands.get(i), compiler);
                results.add(result.values);
                error = Math.max(error, result.error);
            } else {
                return ofExact(choice, compiler);
            }
        }
        return new Approximation(new CaseEvaluator(conditions, results, Layout.DOUBLE), error);
    }

    private static Approximation ofExact(Expression number, ExpressionCompiler compiler) {
        Evaluator exact = compiler.evaluator(number);
        int scale = number.type().scale();
        return new Approximation(batch -> convert(exact.evaluate(batch), scale), STEP_ERROR);
    }

    private static Vector convert(Vector exact, int scale) {
        if (exact instanceof ConstantVector constant) {
            return new ConstantVector(convert(constant.value(), scale).flatten(), exact.size());
        } else if (exact instanceof DictionaryVector coded
                && coded.nulls() == null
                && coded.dictionary().size() < coded.size()) {
            return convert(coded.dictionary(), scale).gather(coded.codes(), coded.size());
        } else if (exact instanceof NumericVector numbers) {
            return convert(numbers.unscaled(), numbers.scale());
        }
        FlatVector flat = exact.flatten();
        double[] values = new double[flat.size()];
        double unit = Math.pow(10, -scale);
        if (flat instanceof LongVector longs) {
            long[] unscaled = longs.values();
            for (int row = 0; row < values.length; row++) {
                values[row] = (double) unscaled[row] * unit;
            }
        } else if (flat instanceof WideVector wide) {
            for (int row = 0; row < values.length; row++) {
                long low = wide.lows()[row];
                values[row] = ((double) (wide.high(row) - (low >> 63)) * 0x1p64 + (double) low) * unit;
            }
        } else {
            for (int row = 0; row < values.length; row++) {
                values[row] = flat.isNull(row) ? 0 : NumericBytes.approximate((BytesVector) flat, row);
            }
        }
        boolean known = unit * LARGEST > 1;
        for (int row = 0; (flat.mayHaveNulls() || !known) && row < values.length; row++) {
            values[row] = known && !flat.isNull(row) ? values[row] : Double.NaN;
        }
        return new DoubleVector(values, values.length, null);
    }

    private Approximation signed(boolean absolute) {
        return new Approximation(
                batch -> {
                    double[] operand = evaluate(batch);
                    double[] results = new double[batch.rowCount()];
                    for (int row = 0; row < results.length; row++) {
                        results[row] = absolute ? Math.abs(operand[row]) : -operand[row];
                    }
                    return new DoubleVector(results, results.length, null);
                },
                error);
    }

    private Approximation combine(char operator, Approximation other) {
        boolean adds = operator == '+' || operator == '-';
        return new Approximation(
                batch -> {
                    double[] left = evaluate(batch);
                    double[] right = other.evaluate(batch);
                    double[] results = new double[batch.rowCount()];
                    for (int row = 0; row < results.length; row++) {
                        results[row] = apply(operator, left[row], right[row]);
                    }
                    return new DoubleVector(results, results.length, null);
                },
                (adds ? MOST_CANCELLED * Math.max(error, other.error) : error + other.error) + STEP_ERROR);
    }

    private static double apply(char operator, double left, double right) {
        double result;
        if (operator == '*' || operator == '/') {
            result = operator == '*' ? left * right : left / right;
        } else {
            result = operator == '+' ? left + right : left - right;
            result = Math.abs(result) * MOST_CANCELLED < Math.abs(left) + Math.abs(right) ? Double.NaN : result;
        }
        double size = Math.abs(result);
        return size < LARGEST && (size * LARGEST > 1 || size == 0) ? result : Double.NaN;
    }
}
