package dev.asterism.executor.scalar.number;

import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.NumericBytes;
import dev.asterism.storage.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Divides exact numbers to the places that PostgreSQL gives a quotient: at least 16 digits, and no fewer places than an operand. */
public final class Quotients {
    /** The digits that a result which must be rounded has at least. */
    static final int LEAST_DIGITS = 16;
    /** The most places that such a result is given for the sake of those digits. */
    static final int MOST_PLACES = 1000;

    /** PostgreSQL guesses at a quotient's size from the first four digits, counted from the point, of each operand. */
    private static final int GROUP_DIGITS = 4;

    private static final int GROUP = 10_000;
    private static final MathContext FIRST_DIGITS = new MathContext(GROUP_DIGITS, RoundingMode.DOWN);

    private Quotients() {}

    public static BigDecimal of(BigDecimal dividend, BigDecimal divisor) {
        return dividend.divide(Decimals.checkDivisor(divisor), scale(dividend, divisor), RoundingMode.HALF_UP);
    }

    public static int scale(BigDecimal dividend, BigDecimal divisor) {
        return scale(firstGroup(dividend), firstGroup(divisor), Math.max(dividend.scale(), divisor.scale()));
    }

    /** Appends the quotients of short numbers, of which the dividends have one scale and the divisors one. */
    public static final class OfShort {
        /** A short divisor leaves a quotient at most 36 places, which are four groups, and 19 digits before them. */
        private final int[] groups = new int[7];

        private final Int128 wide = new Int128();
        private final int dividendScale;
        private final int divisorScale;
        private final VectorBuilder out;

        // A divisor is often the same in every row, so its first group is kept.
        private long lastDivisor;
        private int divisorGroup;

        public OfShort(int dividendScale, int divisorScale, VectorBuilder out) {
            this.dividendScale = dividendScale;
            this.divisorScale = divisorScale;
            this.out = out;
        }

        /** Throws if the quotient outgrows 128 bits. */
        public void append(long dividend, long divisor) {
            int operandScale = Math.max(dividendScale, divisorScale);
            if (divisor != lastDivisor) {
                divisorGroup = firstGroup(divisor, divisorScale);
                lastDivisor = divisor;
            }
            int scale = scale(firstGroup(dividend, dividendScale), divisorGroup, operandScale);
            long dividendFactor = Decimals.powerOfTen(operandScale - dividendScale);
            long divisorFactor = Decimals.powerOfTen(operandScale - divisorScale);
            if (scale > 0
                    && divisor != 0
                    && productIsWithin(dividend, dividendFactor, Long.MAX_VALUE)
                    && productIsWithin(divisor, divisorFactor, NumericBytes.MAX_SHORT_DIVISOR)) {
                NumericBytes.appendQuotient(dividend * dividendFactor, divisor * divisorFactor, scale, groups, out);
                return;
            }
            wide.set(dividend >> 63, dividend);
            wide.shiftDigits(scale - dividendScale + divisorScale);
            wide.divide(divisor, true);
            NumericBytes.append(wide.high(), wide.low(), scale, out);
        }

        private static boolean productIsWithin(long value, long factor, long limit) {
            long size = Math.abs(value);
            return Math.multiplyHigh(size, factor) == 0 && Long.compareUnsigned(size * factor, limit) <= 0;
        }
    }

    /** The power of 10,000 of a number's first group of digits. */
    static int weight(BigDecimal value) {
        return Math.floorDiv(firstGroup(value), GROUP);
    }

    /** The places for a result that has about so many digits before its point, which may be negative. */
    static int places(int wholeDigits, int operandScale) {
        return Math.max(operandScale, Math.max(0, Math.min(LEAST_DIGITS - wholeDigits, MOST_PLACES)));
    }

    private static int scale(int dividend, int divisor, int operandScale) {
        int weight = Math.floorDiv(dividend - divisor - 1, GROUP);
        return places(GROUP_DIGITS * weight, operandScale);
    }

    private static int firstGroup(BigDecimal value) {
        BigDecimal first = value.precision() > DataType.MAX_SHORT_PRECISION ? value.round(FIRST_DIGITS) : value;
        return firstGroup(first.unscaledValue().longValue(), first.scale());
    }

    /** The first group's weight times 10,000, plus its digits. */
    private static int firstGroup(long unscaled, int scale) {
        long size = Math.absExact(unscaled);
        if (size == 0) {
            return 0;
        }
        int digits = Decimals.digits(size);
        int exponent = digits - scale - 1;
        int dropped = digits - 1 - Math.floorMod(exponent, GROUP_DIGITS);
        long first = dropped > 0 ? size / Decimals.powerOfTen(dropped) : size * Decimals.powerOfTen(-dropped);
        return Math.floorDiv(exponent, GROUP_DIGITS) * GROUP + (int) first;
    }
}
