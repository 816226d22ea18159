package dev.asterism.executor.scalar.number;

import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/** Powers of ten, and conversions between decimals and floating-point numbers. */
public final class Decimals {
    private static final int LARGEST_SHIFT = 400;
    private static final long LARGEST_EXACT_DOUBLE = 1L << 53;
    private static final MathContext REAL_DIGITS = new MathContext(6, RoundingMode.HALF_EVEN);
    private static final MathContext DOUBLE_DIGITS = new MathContext(15, RoundingMode.HALF_EVEN);
    private static final long[] POWER_HIGHS = new long[DataType.MAX_PRECISION + 1];
    private static final long[] POWER_LOWS = new long[DataType.MAX_PRECISION + 1];

    static {
        for (int exponent = 0; exponent <= DataType.MAX_PRECISION; exponent++) {
            BigInteger power = BigInteger.TEN.pow(exponent);
            POWER_HIGHS[exponent] = power.shiftRight(Long.SIZE).longValue();
            POWER_LOWS[exponent] = power.longValue();
        }
    }

    private Decimals() {}

    public static long powerOfTen(int exponent) {
        if (exponent > DataType.MAX_SHORT_PRECISION) {
            throw new ArithmeticException("the power of ten overflows a long");
        }
        return POWER_LOWS[exponent];
    }

    /** The digits of a positive number. */
    static int digits(long value) {
        // 1233 / 4096 is just below the logarithm of two.
        int atLeast = ((Long.SIZE - Long.numberOfLeadingZeros(value)) * 1233) >> 12;
        return value >= POWER_LOWS[atLeast] ? atLeast + 1 : atLeast;
    }

    /** Whether a 128-bit integer has at most so many digits. */
    public static boolean fits(long high, long low, int digits) {
        long limitHigh = POWER_HIGHS[digits];
        long limitLow = POWER_LOWS[digits];
        return Int128.less(high, low, limitHigh, limitLow) && Int128.less(~limitHigh, -limitLow, high, low);
    }

    /** The nearest double. */
    public static double toDouble(long high, long low, int scale) {
        if (high == low >> 63) {
            long unscaled = low;
            int exponent = scale;
            while (!isExact(unscaled, exponent) && exponent > 0 && unscaled % 10 == 0) {
                unscaled /= 10;
                exponent--;
            }
            if (isExact(unscaled, exponent)) {
                return (double) unscaled / (double) POWER_LOWS[exponent];
            }
        }
        return new BigDecimal(Values.bigInteger(high, low), scale).doubleValue();
    }

    /** The digits that a floating-point type always keeps, so that 0.1 stays 0.1. */
    public static BigDecimal fromDouble(double value, boolean real) {
        if (!Double.isFinite(value)) {
            throw new ArithmeticException("not a finite number");
        }
        return new BigDecimal(value).round(real ? REAL_DIGITS : DOUBLE_DIGITS);
    }

    /** The millionths in a double that {@link #fromDouble} gives as a whole number of them; else it throws. */
    public static long toMillionths(double value) {
        double millionths = Math.rint(value * 1e6);
        if (Math.abs(millionths) < 1e15 && millionths / 1e6 == value) {
            return (long) millionths;
        }
        throw new ArithmeticException("more digits than millionths hold");
    }

    /** Rounds to digits after the point, or before it when they are negative. */
    public static BigDecimal round(BigDecimal value, long digits, RoundingMode mode) {
        return digits >= value.scale() ? value : value.setScale((int) Math.max(digits, -LARGEST_SHIFT), mode);
    }

    public static BigDecimal checkDivisor(BigDecimal divisor) {
        if (divisor.signum() == 0) {
            throw Integers.divisionByZero();
        }
        return divisor;
    }

    private static boolean isExact(long unscaled, int exponent) {
        return unscaled >= -LARGEST_EXACT_DOUBLE
                && unscaled <= LARGEST_EXACT_DOUBLE
                && exponent <= DataType.MAX_SHORT_PRECISION;
    }
}
