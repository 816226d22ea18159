package dev.asterism.executor.function;

import static dev.asterism.executor.function.Accepts.DOUBLE;
import static dev.asterism.executor.function.Accepts.EXACT;
import static dev.asterism.executor.function.Accepts.WHOLE;

import dev.asterism.executor.kernel.Loops;
import dev.asterism.executor.kernel.NumericKernels;
import dev.asterism.executor.kernel.Row;
import dev.asterism.executor.scalar.number.Buckets;
import dev.asterism.executor.scalar.number.Decimals;
import dev.asterism.executor.scalar.number.Doubles;
import dev.asterism.executor.scalar.number.Powers;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/** Rounding, powers, logarithms and trigonometry. */
final class NumberFunctions {
    private static final int LARGEST_FACTORIAL = 32_177;

    private NumberFunctions() {}

    static void define(Overloads functions) {
        defineRounding(functions);
        definePowers(functions);
        defineScales(functions);
        defineTrigonometry(functions);
        functions
                .define("sign", EXACT)
                .returns(DecimalTyping::sign)
                .neverFails()
                .rows(NumericKernels.unary(value -> BigDecimal.valueOf(value.signum()), Math::signum));
        functions.define("sign", DOUBLE).neverFails().rows(row -> Math.signum(row.floating(0)) + 0.0);
        functions
                .define("isnan", DOUBLE)
                .returns(DataType.BOOLEAN)
                .neverFails()
                .rows(row -> Double.isNaN(row.floating(0)));
        functions
                .define("div", EXACT, EXACT)
                .returns(DataType.NUMERIC)
                .rows(NumericKernels.binary(
                        (dividend, divisor) -> dividend.divide(Decimals.checkDivisor(divisor), 0, RoundingMode.DOWN),
                        Doubles::divide));
        functions.define("factorial", WHOLE).returns(DataType.NUMERIC).rows(row -> factorial(row.integer(0)));
        functions
                .define("width_bucket", EXACT, EXACT, EXACT, WHOLE)
                .returns(DataType.INTEGER)
                .rows(row -> row.isFinite(0) && row.isFinite(1) && row.isFinite(2)
                        ? Buckets.of(row.decimal(0), row.decimal(1), row.decimal(2), row.integer(3))
                        : Buckets.of(
                                row.number(0).doubleValue(),
                                row.number(1).doubleValue(),
                                row.number(2).doubleValue(),
                                row.integer(3)));
        functions
                .define("width_bucket", DOUBLE, DOUBLE, DOUBLE, WHOLE)
                .returns(DataType.INTEGER)
                .rows(row -> Buckets.of(row.floating(0), row.floating(1), row.floating(2), row.integer(3)));
        functions
                .define("random")
                .returns(DataType.DOUBLE)
                .neverFails()
                .changesEveryRow()
                .rows(row -> ThreadLocalRandom.current().nextDouble());
        functions
                .define("rand", WHOLE)
                .optional(1)
                .returns(DataType.DOUBLE)
                .neverFails()
                .changesEveryRow()
                .rows(NumberFunctions::seededRandom);
    }

    private static void defineRounding(Overloads functions) {
        rounding(functions.define("round", EXACT, WHOLE).optional(1), RoundingMode.HALF_UP);
        rounding(functions.define("trunc truncate", EXACT, WHOLE).optional(1), RoundingMode.DOWN);
        rounding(functions.define("floor", EXACT), RoundingMode.FLOOR);
        rounding(functions.define("ceil ceiling", EXACT), RoundingMode.CEILING);
        functions.define("round", DOUBLE).neverFails().loop(Loops::roundToEven);
        functions.define("floor", DOUBLE).neverFails().loop(Loops::floor);
        functions.define("ceil ceiling", DOUBLE).neverFails().loop(Loops::ceiling);
        functions.define("trunc truncate", DOUBLE).neverFails().rows(row -> Doubles.truncate(row.floating(0)));
        functions
                .define("round", DOUBLE, WHOLE)
                .rows(row -> Doubles.round(row.floating(0), row.integer(1), RoundingMode.HALF_UP));
        functions
                .define("trunc truncate", DOUBLE, WHOLE)
                .rows(row -> Doubles.round(row.floating(0), row.integer(1), RoundingMode.DOWN));
    }

    private static void definePowers(Overloads functions) {
        functions.define("sqrt", DOUBLE).loop(Loops::squareRoot);
        functions.define("exp", DOUBLE).loop(Loops::exponential);
        functions.define("ln", DOUBLE).loop(Loops::naturalLogarithm);
        functions.define("log", DOUBLE, DOUBLE).rows(row -> Doubles.logarithm(row.floating(0), row.floating(1)));
        partial(functions, "log log10", value -> Math.log10(Doubles.checkLogarithm(value)));
        partial(functions, "log2", value -> Doubles.logarithm(2, value));
        partial(functions, "cbrt", Math::cbrt);
        exact(functions, "sqrt", Powers::squareRoot, Doubles::squareRoot);
        exact(functions, "exp", Powers::exponential, Math::exp);
        exact(functions, "ln", Powers::naturalLogarithm, Doubles::checkLogarithm);
        exact(functions, "log log10", value -> Powers.logarithm(BigDecimal.TEN, value), Doubles::checkLogarithm);
        functions
                .define("log", EXACT, EXACT)
                .returns(DataType.NUMERIC)
                .rows(NumericKernels.binary(Powers::logarithm, Doubles::logarithm));
    }

    private static void exact(
            Overloads functions, String names, UnaryOperator<BigDecimal> finite, DoubleUnaryOperator otherwise) {
        functions
                .define(names, Accepts.FRACTIONAL)
                .returns(DataType.NUMERIC)
                .rows(NumericKernels.unary(finite, otherwise));
    }

    private static void defineScales(Overloads functions) {
        functions
                .define("scale", EXACT)
                .returns(DataType.INTEGER)
                .neverFails()
                .rows(row -> row.isFinite(0) ? row.decimal(0).scale() : null);
        functions
                .define("min_scale", EXACT)
                .returns(DataType.INTEGER)
                .neverFails()
                .rows(row -> row.isFinite(0)
                        ? Math.max(0, row.decimal(0).stripTrailingZeros().scale())
                        : null);
        functions
                .define("trim_scale", EXACT)
                .returns(DataType.NUMERIC)
                .neverFails()
                .rows(NumericKernels.unary(BigDecimal::stripTrailingZeros, value -> value));
    }

    private static void defineTrigonometry(Overloads functions) {
        functions.define("pi").returns(DataType.DOUBLE).neverFails().rows(row -> Math.PI);
        functions
                .define("atan2", DOUBLE, DOUBLE)
                .neverFails()
                .rows(row -> Math.atan2(row.floating(0), row.floating(1)));
        partial(functions, "degrees", value -> Doubles.divide(value, Math.PI / 180));
        partial(functions, "radians", value -> Doubles.multiply(value, Math.PI / 180));
        partial(functions, "sin", Math::sin);
        partial(functions, "cos", Math::cos);
        partial(functions, "tan", Math::tan);
        partial(functions, "cot", value -> 1 / Math.tan(value));
        partial(functions, "asin", Math::asin);
        partial(functions, "acos", Math::acos);
        partial(functions, "atan", Math::atan);
        partial(functions, "sinh", Math::sinh);
        partial(functions, "cosh", Math::cosh);
        partial(functions, "tanh", Math::tanh);
        partial(functions, "asinh", Doubles::inverseSinh);
        partial(
                functions,
                "acosh",
                value -> value < 1 ? Double.NaN : Doubles.inverseSinh(Math.sqrt(value - 1) * Math.sqrt(value + 1)));
        partial(functions, "atanh", value -> (Math.log1p(value) - Math.log1p(-value)) / 2);
    }

    private static void rounding(Overload overload, RoundingMode mode) {
        overload.returns(DecimalTyping::rounded)
                .failsOnlyIf(site -> DecimalTyping.mayOverflow(DecimalTyping.rounded(site)))
                .kernel(binding -> NumericKernels.round(binding, mode));
    }

    /** A function that fails on a number for which it has no value. */
    private static void partial(Overloads functions, String names, DoubleUnaryOperator function) {
        functions.define(names, DOUBLE).rows(row -> {
            double result = function.applyAsDouble(row.floating(0));
            if (Double.isNaN(result) && !Double.isNaN(row.floating(0))) {
                throw new AsterismException(
                        SqlState.NUMERIC_OUT_OF_RANGE,
                        "%s is out of range for %s".formatted(row.formatted(0), names.toUpperCase(Locale.ROOT)));
            }
            return result;
        });
    }

    /** Rows are computed in no fixed order, so a seed stands for one number and not for a sequence. */
    private static double seededRandom(Row row) {
        return row.count() == 0
                ? ThreadLocalRandom.current().nextDouble()
                : new SplittableRandom(row.integer(0)).nextDouble();
    }

    private static BigDecimal factorial(long value) {
        if (value < 0 || value > LARGEST_FACTORIAL) {
            throw new AsterismException(
                    SqlState.NUMERIC_OUT_OF_RANGE, "FACTORIAL needs a number from 0 to " + LARGEST_FACTORIAL);
        }
        return new BigDecimal(LongStream.rangeClosed(2, value)
                .mapToObj(BigInteger::valueOf)
                .reduce(BigInteger.ONE, BigInteger::multiply));
    }
}
