package dev.asterism.executor.scalar.number;

import dev.asterism.storage.vector.NumericBytes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/** Roots, powers and logarithms of exact numbers, rounded to the places that PostgreSQL gives them. */
public final class Powers {
    /** Past this, a power of e has more than 2,600 digits, or rounds to zero. */
    private static final int LARGEST_EXPONENT = 6000;

    private static final int GUARD_DIGITS = 20;
    private static final int SHORT_SQUARE_BITS = 112;
    private static final double LOG10_OF_E = Math.log10(Math.E);
    private static final BigDecimal NEAR_ONE = new BigDecimal("0.1");
    private static final BigDecimal LARGEST_WHOLE_EXPONENT = BigDecimal.valueOf(999_999_999);

    private Powers() {}

    public static BigDecimal squareRoot(BigDecimal value) {
        Doubles.squareRoot(value.signum());
        return squareRoot(value, Quotients.places(2 * Quotients.weight(value) + 1, value.scale()));
    }

    public static BigDecimal squareRoot(BigDecimal value, int scale) {
        BigInteger square = value.setScale(2 * scale + 2, RoundingMode.DOWN).unscaledValue();
        return square.signum() > 0 && square.bitLength() <= SHORT_SQUARE_BITS
                ? BigDecimal.valueOf((shortRoot(square) + 5) / 10, scale)
                : new BigDecimal(square.sqrt(), scale + 1).setScale(scale, RoundingMode.HALF_UP);
    }

    /** A double comes so near the root that what its square misses fits a long, whatever overflows on the way. */
    private static long shortRoot(BigInteger square) {
        long root = (long) Math.sqrt(square.doubleValue());
        long rest = square.longValue() - root * root;
        for (; rest < 0; root--) {
            rest += 2 * root - 1;
        }
        for (; rest > 2 * root; root++) {
            rest -= 2 * root + 1;
        }
        return root;
    }

    public static BigDecimal exponential(BigDecimal value) {
        return exponential(value, value.scale());
    }

    private static BigDecimal exponential(BigDecimal value, int leastScale) {
        double size = value.doubleValue();
        if (size >= LARGEST_EXPONENT) {
            throw NumericBytes.outOfRange();
        }
        int scale = Quotients.places((int) (Math.max(size, -LARGEST_EXPONENT) * LOG10_OF_E), leastScale);
        return size <= -LARGEST_EXPONENT ? BigDecimal.valueOf(0, scale) : FixedPoint.exponential(value, scale);
    }

    public static BigDecimal naturalLogarithm(BigDecimal value) {
        return FixedPoint.logarithm(value, Quotients.places(logarithmWeight(value), value.scale()));
    }

    public static BigDecimal logarithm(BigDecimal base, BigDecimal value) {
        int baseWeight = logarithmWeight(base);
        int weight = logarithmWeight(value) - baseWeight;
        int scale = Quotients.places(weight, Math.max(base.scale(), value.scale()));
        int places = scale + Math.max(0, weight) + Math.max(0, -baseWeight) + GUARD_DIGITS;
        return FixedPoint.logarithm(value, places)
                .divide(Decimals.checkDivisor(FixedPoint.logarithm(base, places)), scale, RoundingMode.HALF_UP);
    }

    public static BigDecimal power(BigDecimal base, BigDecimal exponent) {
        boolean whole = exponent.signum() == 0 || exponent.stripTrailingZeros().scale() <= 0;
        Doubles.power(base.signum(), whole ? exponent.signum() : exponent.signum() / 2.0);
        if (base.signum() == 0) {
            return BigDecimal.valueOf(exponent.signum() == 0 ? 1 : 0).setScale(Quotients.LEAST_DIGITS);
        }
        if (whole && exponent.abs().compareTo(LARGEST_WHOLE_EXPONENT) <= 0) {
            return wholePower(base, exponent.intValue());
        }
        BigDecimal power = anyPower(base.abs(), exponent);
        return base.signum() < 0 && exponent.toBigInteger().testBit(0) ? power.negate() : power;
    }

    /** It has 16 places, and more only where a small result would otherwise lose some of its first 16 digits. */
    private static BigDecimal wholePower(BigDecimal base, int exponent) {
        double digits = exponent * log10(base.abs());
        if (digits > NumericBytes.MAX_WHOLE_DIGITS) {
            throw NumericBytes.outOfRange();
        }
        int usual = Math.max(Quotients.LEAST_DIGITS, base.scale());
        int scale = Quotients.places((int) Math.max(digits, -Quotients.MOST_PLACES), usual);
        if (digits < -scale - 1) {
            return BigDecimal.valueOf(0, scale);
        }
        BigDecimal power = base.pow(exponent, new MathContext(scale + (int) digits + GUARD_DIGITS))
                .setScale(scale, RoundingMode.HALF_UP);
        BigDecimal shorter = power.setScale(usual, RoundingMode.DOWN);
        return shorter.compareTo(power) == 0 ? shorter : power;
    }

    private static BigDecimal anyPower(BigDecimal base, BigDecimal exponent) {
        int leastScale = Math.max(base.scale(), exponent.scale());
        double rough = exponent.multiply(FixedPoint.logarithm(base, GUARD_DIGITS - Math.min(0, logarithmWeight(base))))
                .doubleValue();
        if (Math.abs(rough) >= LARGEST_EXPONENT || rough == 0) {
            return exponential(BigDecimal.valueOf(Math.signum(rough) * LARGEST_EXPONENT), leastScale);
        }
        int digits = (int) (rough * LOG10_OF_E);
        int places = Quotients.places(digits, leastScale)
                + Math.max(0, digits)
                + Math.max(0, exponent.precision() - exponent.scale())
                + GUARD_DIGITS;
        return exponential(exponent.multiply(FixedPoint.logarithm(base, places)), leastScale);
    }

    /** About the power of ten of a number's natural logarithm. Fails if it has none. */
    private static int logarithmWeight(BigDecimal value) {
        Doubles.checkLogarithm(value.signum());
        BigDecimal fromOne = value.subtract(BigDecimal.ONE).abs();
        if (fromOne.compareTo(NEAR_ONE) <= 0) {
            return fromOne.signum() == 0 ? 0 : fromOne.precision() - fromOne.scale() - 1;
        }
        return (int) Math.log10(Math.abs(log10(value) / LOG10_OF_E));
    }

    /** Of a positive number, which may be beyond every double. */
    private static double log10(BigDecimal value) {
        int exponent = value.precision() - value.scale() - 1;
        return exponent
                + Math.log10(value.round(MathContext.DECIMAL64)
                        .scaleByPowerOfTen(-exponent)
                        .doubleValue());
    }
}
