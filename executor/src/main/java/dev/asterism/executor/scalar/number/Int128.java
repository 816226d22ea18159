package dev.asterism.executor.scalar.number;

import dev.asterism.storage.type.DataType;

/** A signed 128-bit integer that is changed in place, so that a loop needs just one. Overflow always throws. */
public final class Int128 {
    private static final long LOW_BITS = 0xFFFF_FFFFL;
    private static final int STEP = DataType.MAX_SHORT_PRECISION;

    private long high;
    private long low;

    public static boolean less(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        return leftHigh < rightHigh || (leftHigh == rightHigh && Long.compareUnsigned(leftLow, rightLow) < 0);
    }

    public long high() {
        return high;
    }

    public long low() {
        return low;
    }

    public boolean fitsLong() {
        return high == low >> 63;
    }

    public void set(long high, long low) {
        this.high = high;
        this.low = low;
    }

    public void negate() {
        high = low == 0 ? Math.negateExact(high) : ~high;
        low = -low;
    }

    public void add(Int128 other) {
        long sum = low + other.low;
        high = Math.addExact(Math.addExact(high, other.high), Long.compareUnsigned(sum, low) < 0 ? 1 : 0);
        low = sum;
    }

    public void multiply(Int128 other) {
        if (other.fitsLong()) {
            multiply(other.low);
        } else {
            long factor = longValue();
            set(other.high, other.low);
            multiply(factor);
        }
    }

    public void multiply(long factor) {
        if (fitsLong()) {
            set(Math.multiplyHigh(low, factor), low * factor);
            return;
        }
        // The low half counts as signed, and the high half makes up for it.
        long upper = Math.multiplyExact(Math.subtractExact(high, low >> 63), factor);
        set(Math.addExact(upper, Math.multiplyHigh(low, factor)), low * factor);
    }

    /** Multiplies by a power of ten; with a negative exponent, rounds half away from zero. */
    public void shiftDigits(int exponent) {
        for (int left = exponent; left > 0; left -= STEP) {
            multiply(Decimals.powerOfTen(Math.min(left, STEP)));
        }
        for (int left = -exponent; left > 0; left -= STEP) {
            divide(Decimals.powerOfTen(Math.min(left, STEP)), left <= STEP);
        }
    }

    /** Divides, rounding half away from zero or else truncating. */
    public void divide(long divisor, boolean round) {
        if (divisor == 0) {
            throw Integers.divisionByZero();
        }
        boolean negative = (high ^ divisor) < 0;
        long magnitude = Math.absExact(divisor);
        if (high < 0) {
            negate();
        }
        long dividend = low;
        if (high == 0) {
            low = Long.divideUnsigned(dividend, magnitude);
        } else {
            low = divideUnsigned(high % magnitude, dividend, magnitude);
            high /= magnitude;
        }
        long rest = dividend - low * magnitude;
        if (round && rest >= magnitude - rest && ++low == 0) {
            high++;
        }
        if (negative) {
            negate();
        }
    }

    public long longValue() {
        if (!fitsLong()) {
            throw new ArithmeticException("long overflow");
        }
        return low;
    }

    /** Long division in base 2^32 (Knuth's algorithm D). The divisor is positive and larger than the upper half. */
    private static long divideUnsigned(long upper, long lower, long divisor) {
        int shift = Long.numberOfLeadingZeros(divisor);
        long normal = divisor << shift;
        long top = upper << shift | lower >>> (Long.SIZE - shift);
        long bottom = lower << shift;
        long first = quotientDigit(top, bottom >>> 32, normal);
        long rest = (top << 32 | bottom >>> 32) - first * normal;
        return first << 32 | quotientDigit(rest, bottom & LOW_BITS, normal);
    }

    private static long quotientDigit(long top, long next, long divisor) {
        long leading = divisor >>> 32;
        long digit = Long.divideUnsigned(top, leading);
        long rest = top - digit * leading;
        while (rest <= LOW_BITS
                && (digit > LOW_BITS || Long.compareUnsigned(digit * (divisor & LOW_BITS), rest << 32 | next) > 0)) {
            digit--;
            rest += leading;
        }
        return digit;
    }
}
