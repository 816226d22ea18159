package dev.asterism.executor.scalar.number;

import java.math.BigDecimal;
import java.math.BigInteger;

/** Powers of e and natural logarithms to any number of places, worked out in integers that count a small power of two. */
final class FixedPoint {
    private static final double BITS_PER_DIGIT = Math.log(10) / Math.log(2);
    private static final int GUARD_BITS = 72;
    /** The bits after the point of a double's guess at a logarithm. */
    private static final int GUESS_BITS = 40;

    /** The bits after the point. */
    private final int bits;

    private final BigInteger one;

    private FixedPoint(double digits) {
        int needed = (int) (digits * BITS_PER_DIGIT);
        bits = needed + GUARD_BITS + halvings(needed);
        one = BigInteger.ONE.shiftLeft(bits);
    }

    static BigDecimal exponential(BigDecimal value, int scale) {
        FixedPoint numbers = new FixedPoint(scale + Math.max(0, value.doubleValue() / Math.log(10)));
        BigInteger power = numbers.exponential(numbers.of(value.abs()));
        return numbers.toDecimal(value.signum() < 0 ? numbers.divide(numbers.one, power) : power, scale);
    }

    /** Of a positive number. */
    static BigDecimal logarithm(BigDecimal value, int scale) {
        FixedPoint numbers = new FixedPoint(scale);
        if (value.compareTo(BigDecimal.ONE) >= 0) {
            return numbers.toDecimal(numbers.logarithm(numbers.of(value)), scale);
        }
        BigInteger inverse =
                BigInteger.TEN.pow(value.scale()).shiftLeft(numbers.bits).divide(value.unscaledValue());
        return numbers.toDecimal(numbers.logarithm(inverse).negate(), scale);
    }

    /** How far below 1 an exponent is halved. Each halving costs one product, and shortens the series. */
    private static int halvings(int bits) {
        return (int) Math.sqrt(bits);
    }

    /** Halves an exponent that is not negative, sums its Taylor series, and squares the sum as often. */
    private BigInteger exponential(BigInteger exponent) {
        int halvings = Math.max(0, exponent.bitLength() - bits + halvings(bits));
        BigInteger small = exponent.shiftRight(halvings);
        BigInteger sum = one;
        BigInteger term = small;
        for (int count = 2; term.signum() != 0; count++) {
            sum = sum.add(term);
            term = multiply(term, small).divide(BigInteger.valueOf(count));
        }
        for (int i = 0; i < halvings; i++) {
            sum = multiply(sum, sum);
        }
        return sum;
    }

    /** For x of at least 1 and a guess g, ln x is g + 2 atanh((x - e^g) / (x + e^g)), whose series is short. */
    private BigInteger logarithm(BigInteger value) {
        int dropped = value.bitLength() - Long.SIZE;
        double rough = Math.log(value.shiftRight(dropped).doubleValue()) + (dropped - bits) * Math.log(2);
        BigInteger guess = BigInteger.valueOf((long) Math.scalb(Math.max(0, rough), GUESS_BITS))
                .shiftLeft(bits - GUESS_BITS);
        BigInteger power = exponential(guess);
        BigInteger ratio = divide(value.subtract(power), value.add(power));
        BigInteger square = multiply(ratio, ratio);
        BigInteger sum = BigInteger.ZERO;
        BigInteger term = ratio.abs();
        for (int odd = 1; term.signum() != 0; odd += 2) {
            sum = sum.add(term.divide(BigInteger.valueOf(odd)));
            term = multiply(term, square);
        }
        return guess.add((ratio.signum() < 0 ? sum.negate() : sum).shiftLeft(1));
    }

    private BigInteger multiply(BigInteger left, BigInteger right) {
        return left.multiply(right).shiftRight(bits);
    }

    private BigInteger divide(BigInteger dividend, BigInteger divisor) {
        return dividend.shiftLeft(bits).divide(divisor);
    }

    private BigInteger of(BigDecimal value) {
        return value.multiply(new BigDecimal(one)).toBigInteger();
    }

    private BigDecimal toDecimal(BigInteger value, int scale) {
        BigInteger digits = value.abs()
                .multiply(BigInteger.TEN.pow(scale))
                .add(one.shiftRight(1))
                .shiftRight(bits);
        return new BigDecimal(value.signum() < 0 ? digits.negate() : digits, scale);
    }
}
