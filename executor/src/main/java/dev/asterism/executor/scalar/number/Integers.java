package dev.asterism.executor.scalar.number;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;

/** Operations on integers, and on the unscaled values of decimals. */
public final class Integers {
    private Integers() {}

    public static long divide(long dividend, long divisor) {
        return divisor == -1 ? Math.negateExact(dividend) : dividend / checkDivisor(divisor);
    }

    public static long remainder(long dividend, long divisor) {
        return dividend % checkDivisor(divisor);
    }

    /** Divides by a positive number, rounding half away from zero. */
    public static long divideRounding(long dividend, long divisor) {
        long quotient = dividend / divisor;
        long rest = Math.abs(dividend - quotient * divisor);
        return rest >= divisor - rest ? quotient + (dividend < 0 ? -1 : 1) : quotient;
    }

    public static long greatestCommonDivisor(long left, long right) {
        return right == 0 ? Math.absExact(left) : greatestCommonDivisor(right, left % right);
    }

    public static long leastCommonMultiple(long left, long right) {
        return left == 0 || right == 0
                ? 0
                : Math.absExact(Math.multiplyExact(left / greatestCommonDivisor(left, right), right));
    }

    /** The width of an integer type. */
    public static int bits(DataType type) {
        return switch (type.kind()) {
            case TINYINT -> Byte.SIZE;
            case SMALLINT -> Short.SIZE;
            case INTEGER -> Integer.SIZE;
            default -> Long.SIZE;
        };
    }

    /** Shifts within the width of a type, which drops the bits that leave it. */
    public static long shiftLeft(long value, long distance, DataType type) {
        int unused = Long.SIZE - bits(type);
        return value << shiftDistance(distance, type) << unused >> unused;
    }

    public static long shiftRight(long value, long distance, DataType type) {
        return value >> shiftDistance(distance, type);
    }

    public static AsterismException divisionByZero() {
        return new AsterismException(SqlState.DIVISION_BY_ZERO, "division by zero");
    }

    private static int shiftDistance(long distance, DataType type) {
        return (int) distance & (Math.max(bits(type), Integer.SIZE) - 1);
    }

    private static long checkDivisor(long divisor) {
        if (divisor == 0) {
            throw divisionByZero();
        }
        return divisor;
    }
}
