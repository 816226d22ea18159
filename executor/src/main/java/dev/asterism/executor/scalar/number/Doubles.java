package dev.asterism.executor.scalar.number;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.text.FloatingText;
import java.math.RoundingMode;

/** Floating-point operations. As in PostgreSQL, finite operands never silently give an infinity or lose all digits. */
public final class Doubles {
    private Doubles() {}

    public static boolean equal(double left, double right) {
        return left == right || (Double.isNaN(left) && Double.isNaN(right));
    }

    public static boolean less(double left, double right) {
        return left < right || (Double.isNaN(right) && !Double.isNaN(left));
    }

    public static double add(double left, double right) {
        return checkOverflow(left + right, left, right);
    }

    public static double multiply(double left, double right) {
        double product = checkOverflow(left * right, left, right);
        if (product == 0 && left != 0 && right != 0) {
            throw outOfRange();
        }
        return product;
    }

    public static double divide(double dividend, double divisor) {
        if (divisor == 0 && !Double.isNaN(dividend)) {
            throw Integers.divisionByZero();
        }
        double quotient = checkOverflow(dividend / divisor, dividend, divisor);
        if (quotient == 0 && dividend != 0 && !Double.isInfinite(divisor)) {
            throw outOfRange();
        }
        return quotient;
    }

    public static double remainder(double dividend, double divisor) {
        if (divisor == 0) {
            throw Integers.divisionByZero();
        }
        return dividend % divisor;
    }

    public static double power(double base, double exponent) {
        if (base == 1 || (base == -1 && Double.isInfinite(exponent))) {
            return 1;
        }
        if (base == 0 && exponent < 0) {
            throw invalidPower("zero has no negative power");
        }
        if (base < 0 && !Double.isNaN(exponent) && exponent != Math.floor(exponent)) {
            throw invalidPower("a negative number has no fractional power");
        }
        double power = checkOverflow(Math.pow(base, exponent), base, exponent);
        if (power == 0 && base != 0 && Double.isFinite(base) && Double.isFinite(exponent)) {
            throw outOfRange();
        }
        return power;
    }

    public static double squareRoot(double value) {
        if (value < 0) {
            throw invalidPower("a negative number has no square root");
        }
        return Math.sqrt(value);
    }

    public static double exponential(double value) {
        double power = Math.exp(value);
        if ((power == 0 || Double.isInfinite(power)) && Double.isFinite(value)) {
            throw outOfRange();
        }
        return power;
    }

    /** Returns a number that has a logarithm. */
    public static double checkLogarithm(double value) {
        if (value <= 0) {
            throw new AsterismException(
                    SqlState.INVALID_ARGUMENT_FOR_LOGARITHM,
                    (value == 0 ? "zero" : "a negative number") + " has no logarithm");
        }
        return value;
    }

    /** Exact for whole powers of the base. */
    public static double logarithm(double base, double value) {
        double logarithm = divide(Math.log(checkLogarithm(value)), Math.log(checkLogarithm(base)));
        return Math.pow(base, Math.rint(logarithm)) == value ? Math.rint(logarithm) : logarithm;
    }

    /** Keeps its digits near zero, and does not overflow. */
    public static double inverseSinh(double value) {
        double size = Math.abs(value);
        double result = size > 0x1p28
                ? Math.log(size) + Math.log(2)
                : Math.log1p(size + size * size / (1 + Math.sqrt(1 + size * size)));
        return Math.copySign(result, value);
    }

    public static double truncate(double value) {
        return value < 0 ? Math.ceil(value) : Math.floor(value);
    }

    /** Rounds the digits that the number prints as. */
    public static double round(double value, long digits, RoundingMode mode) {
        if (!Double.isFinite(value)) {
            return value;
        }
        double rounded = Decimals.round(FloatingText.shortest(value, false), digits, mode)
                .doubleValue();
        return checkOverflow(rounded, value, value);
    }

    public static double toReal(double value) {
        float real = (float) value;
        if ((Float.isInfinite(real) && Double.isFinite(value)) || (real == 0 && value != 0)) {
            throw outOfRange();
        }
        return real;
    }

    /** Rounds half away from zero. */
    public static long toLong(double value) {
        if (value >= -0x1p63 && value < 0x1p63) {
            long whole = (long) value;
            return whole + (long) (2 * (value - (double) whole));
        }
        throw outOfRange();
    }

    private static double checkOverflow(double result, double left, double right) {
        if (Double.isInfinite(result) && Double.isFinite(left) && Double.isFinite(right)) {
            throw outOfRange();
        }
        return result;
    }

    private static ArithmeticException outOfRange() {
        return new ArithmeticException("floating-point overflow or underflow");
    }

    private static AsterismException invalidPower(String message) {
        return new AsterismException(SqlState.INVALID_ARGUMENT_FOR_POWER, message);
    }
}
