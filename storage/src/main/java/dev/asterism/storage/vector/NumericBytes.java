package dev.asterism.storage.vector;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.stream.LongStream;

/**
 * The bytes of a {@code NUMERIC}. The digits go in groups of nine, counted from the point, and the weight is the power
 * of 10^9 of the first group. Groups of zeros are left off both ends. All numbers are big-endian.
 *
 * <pre>
 * value    = key scale:2
 * key      = 0x0000 (-Infinity) | negative | 0x6000 (zero) | positive | 0xFFFE (Infinity) | 0xFFFF (NaN)
 * positive = (0x8000 + weight):2 group:4*
 * negative = (0x4000 - weight):2 (999999999 - group):4* 0xFF
 * </pre>
 *
 * <p>So equal numbers have one key, and keys in the order of their bytes are in the order of the numbers.
 */
public final class NumericBytes {
    /** The most digits before the point, and after it. They are PostgreSQL's. */
    public static final int MAX_WHOLE_DIGITS = 131_072;

    public static final int MAX_SCALE = 16_383;

    public static final int GROUP_DIGITS = 9;

    /** The largest divisor whose remainders, with another group of digits, fit a {@code long}. */
    public static final long MAX_SHORT_DIVISOR = 9_000_000_000L;

    static final int SCALE_BYTES = 2;
    /** The longest encoding of a number whose digits fit a {@code long}. */
    static final int MAX_SHORT_BYTES = 21;
    /** What {@link #unscaled} gives for a value that has no short form. */
    static final long NOT_SHORT = Long.MIN_VALUE;

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final int HEADER_BYTES = 2;

    private static final int GROUP = 1_000_000_000;
    private static final BigInteger TWO_GROUPS = BigInteger.valueOf(GROUP).pow(2);
    private static final int NEGATIVE_INFINITY = 0;
    private static final int NEGATIVE = 0x4000;
    private static final int ZERO = 0x6000;
    private static final int POSITIVE = 0x8000;
    private static final int INFINITY = 0xFFFE;
    private static final int NAN = 0xFFFF;
    private static final long[] POWERS_OF_TEN = LongStream.iterate(1, power -> power * 10)
            .limit(DataType.MAX_SHORT_PRECISION + 1)
            .toArray();

    private static final int MAX_APPROXIMATED_WEIGHT = 9;

    /** What a group is worth, from the lowest such weight to the highest. */
    private static final double[] GROUP_POWERS = new double[2 * MAX_APPROXIMATED_WEIGHT + 1];

    static {
        for (int i = 0; i < GROUP_POWERS.length; i++) {
            GROUP_POWERS[i] = Math.pow(GROUP, i - MAX_APPROXIMATED_WEIGHT);
        }
    }

    private NumericBytes() {}

    /** Whether the type holds a number with all its places. */
    public static boolean fits(BigDecimal value) {
        return value.scale() <= MAX_SCALE
                && (value.signum() == 0 || (long) value.precision() - value.scale() <= MAX_WHOLE_DIGITS);
    }

    public static AsterismException outOfRange() {
        return new AsterismException(
                SqlState.NUMERIC_OUT_OF_RANGE,
                "a number is out of range for NUMERIC, which holds %d digits before the point and %d after it"
                        .formatted(MAX_WHOLE_DIGITS, MAX_SCALE));
    }

    /** Appends a {@code BigDecimal}, a whole number, or a {@code Double} that is not finite. */
    public static void append(Number value, VectorBuilder out) {
        if (value instanceof Double special) {
            byte[] bytes = new byte[HEADER_BYTES + SCALE_BYTES];
            putShort(special.isNaN() ? NAN : special > 0 ? INFINITY : NEGATIVE_INFINITY, bytes, 0);
            out.appendBytes(bytes, 0, bytes.length);
        } else if (!(value instanceof BigDecimal decimal)) {
            append(value.longValue(), 0, out);
        } else if (!fits(decimal)) {
            throw outOfRange();
        } else {
            BigDecimal plain = decimal.scale() < 0 ? decimal.setScale(0) : decimal;
            append(plain.unscaledValue(), plain.scale(), out);
        }
    }

    public static void append(long unscaled, int scale, VectorBuilder out) {
        out.endBytes(write(unscaled, scale, new int[4], out.roomForBytes(MAX_SHORT_BYTES), out.usedBytes()));
    }

    /**
     * Appends a quotient of whole numbers, rounded half away from zero to a positive scale. Long division gives a group at
     * each step. The divisor's size is from 1 to {@link #MAX_SHORT_DIVISOR}, and the dividend is not the lowest long.
     *
     * @param groups room to work in, for the places' groups and three more
     */
    public static void appendQuotient(long dividend, long divisor, int scale, int[] groups, VectorBuilder out) {
        long size = Math.abs(divisor);
        long whole = Math.abs(dividend) / size;
        long rest = Math.abs(dividend) - whole * size;
        int count = (scale + GROUP_DIGITS - 1) / GROUP_DIGITS;
        for (int group = count - 1; group > 0; group--) {
            long digits = rest * GROUP / size;
            rest = rest * GROUP - digits * size;
            groups[group] = (int) digits;
        }
        int lastDigits = lastGroupDigits(scale);
        long last = (rest * POWERS_OF_TEN[lastDigits] + size / 2) / size;
        groups[0] = (int) (last * POWERS_OF_TEN[GROUP_DIGITS - lastDigits]);
        for (int group = 0; group < count && groups[group] == GROUP; group++) {
            groups[group] = 0;
            if (group + 1 < count) {
                groups[group + 1]++;
            } else {
                whole++;
            }
        }
        for (; whole != 0; whole /= GROUP) {
            groups[count++] = (int) (whole % GROUP);
        }
        while (count > 0 && groups[count - 1] == 0) {
            count--;
        }
        int sign = count == 0 ? 0 : (dividend ^ divisor) < 0 ? -1 : 1;
        byte[] bytes = out.roomForBytes(HEADER_BYTES + Integer.BYTES * count + 1 + SCALE_BYTES);
        out.endBytes(write(sign, groups, count, scale, bytes, out.usedBytes()));
    }

    /** Appends the two halves of a signed 128-bit integer, with a scale. */
    public static void append(long high, long low, int scale, VectorBuilder out) {
        if (high == low >> 63) {
            append(low, scale, out);
            return;
        }
        long upper = high < 0 ? (low == 0 ? -high : ~high) : high;
        long lower = high < 0 ? -low : low;
        append(
                high < 0 ? -1 : 1,
                new int[] {(int) lower, (int) (lower >>> 32), (int) upper, (int) (upper >>> 32)},
                scale,
                out);
    }

    /** Writes a short number, with room for four groups to work in, and returns where it ends. */
    static int write(long unscaled, int scale, int[] groups, byte[] out, int at) {
        int digits = lastGroupDigits(scale);
        long rest = unscaled / POWERS_OF_TEN[digits];
        groups[0] = (int) (Math.abs(unscaled - rest * POWERS_OF_TEN[digits]) * POWERS_OF_TEN[GROUP_DIGITS - digits]);
        int count = 1;
        for (rest = Math.abs(rest); rest != 0; rest /= GROUP) {
            groups[count++] = (int) (rest % GROUP);
        }
        return write(Long.signum(unscaled), groups, count, scale, out, at);
    }

    private static void append(BigInteger unscaled, int scale, VectorBuilder out) {
        if (unscaled.bitLength() < Long.SIZE) {
            append(unscaled.longValue(), scale, out);
            return;
        }
        byte[] magnitude = unscaled.abs().toByteArray();
        int[] words = new int[(magnitude.length + 3) / Integer.BYTES];
        for (int i = 0; i < magnitude.length; i++) {
            words[i / Integer.BYTES] |=
                    (magnitude[magnitude.length - 1 - i] & 0xFF) << (Byte.SIZE * (i % Integer.BYTES));
        }
        append(unscaled.signum(), words, scale, out);
    }

    private static void append(int sign, int[] words, int scale, VectorBuilder out) {
        int[] groups = new int[words.length + words.length / 8 + 3];
        int digits = lastGroupDigits(scale);
        groups[0] = (int) (divide(words, words.length, POWERS_OF_TEN[digits]) * POWERS_OF_TEN[GROUP_DIGITS - digits]);
        int count = 1;
        for (int length = words.length; length > 0; ) {
            if (words[length - 1] == 0) {
                length--;
            } else {
                groups[count++] = (int) divide(words, length, GROUP);
            }
        }
        byte[] bytes = new byte[HEADER_BYTES + Integer.BYTES * count + 1 + SCALE_BYTES];
        out.appendBytes(bytes, 0, write(sign, groups, count, scale, bytes, 0));
    }

    /** Divides a number in place, whose least significant word is the first, and returns the remainder. */
    private static long divide(int[] words, int length, long divisor) {
        long remainder = 0;
        for (int word = length - 1; word >= 0; word--) {
            long dividend = remainder << Integer.SIZE | Integer.toUnsignedLong(words[word]);
            words[word] = (int) (dividend / divisor);
            remainder = dividend % divisor;
        }
        return remainder;
    }

    /** How many of a number's digits lie in its last group. Zeros fill the rest. */
    private static int lastGroupDigits(int scale) {
        return Math.floorMod(scale - 1, GROUP_DIGITS) + 1;
    }

    /** The least significant group is the first, and the last is not zero unless the number is. */
    private static int write(int sign, int[] groups, int count, int scale, byte[] out, int start) {
        int weight = count - 1 - (scale + GROUP_DIGITS - 1) / GROUP_DIGITS;
        int at = putShort(sign == 0 ? ZERO : sign > 0 ? POSITIVE + weight : NEGATIVE - weight, out, start);
        int lowest = 0;
        while (lowest < count && groups[lowest] == 0) {
            lowest++;
        }
        for (int group = count - 1; group >= lowest; group--, at += Integer.BYTES) {
            INTS.set(out, at, sign > 0 ? groups[group] : GROUP - 1 - groups[group]);
        }
        if (sign < 0) {
            out[at++] = (byte) 0xFF;
        }
        return putShort(scale, out, at);
    }

    public static boolean isFinite(BytesVector values, int row) {
        return values instanceof NumericVector || isFinite(getShort(values.data(), values.offsets()[row]));
    }

    /** The boxed form of a row that is not NULL. */
    public static Number read(BytesVector values, int row) {
        if (values instanceof NumericVector numbers) {
            return BigDecimal.valueOf(numbers.unscaled().values()[row], numbers.scale());
        }
        int scale = scale(values, row);
        long unscaled = unscaled(values, row);
        if (unscaled != NOT_SHORT) {
            return BigDecimal.valueOf(unscaled, scale);
        }
        Number value = read(values.data(), values.offsets()[row], values.offsets()[row + 1] - SCALE_BYTES);
        return value instanceof BigDecimal decimal ? decimal.setScale(scale) : value;
    }

    /** A row's value to about 15 digits; NaN if it is not finite, or is beyond 10 to the power of plus or minus 90. */
    public static double approximate(BytesVector values, int row) {
        byte[] data = values.data();
        int from = values.offsets()[row];
        int header = getShort(data, from);
        int power = weight(header) + MAX_APPROXIMATED_WEIGHT;
        if (header == ZERO || !isFinite(header) || power < 0 || power >= GROUP_POWERS.length) {
            return header == ZERO ? 0 : Double.NaN;
        }
        double size = 0;
        for (int group = Math.min(3, (values.length(row) - HEADER_BYTES - SCALE_BYTES) / Integer.BYTES) - 1;
                group >= 0;
                group--) {
            size = size * 1e-9 + group(data, from, group, header);
        }
        return (header < ZERO ? -size : size) * GROUP_POWERS[power];
    }

    /** The number that has a key, with no more places than it needs. */
    static Number readKey(BytesVector keys, int row) {
        Number value = read(keys.data(), keys.offsets()[row], keys.offsets()[row + 1]);
        return value instanceof BigDecimal decimal ? decimal.stripTrailingZeros() : value;
    }

    private static Number read(byte[] key, int from, int to) {
        int header = getShort(key, from);
        if (!isFinite(header)) {
            return header == NAN
                    ? Double.NaN
                    : header == INFINITY ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        }
        int count = (to - from - HEADER_BYTES) / Integer.BYTES;
        BigInteger digits = BigInteger.valueOf(count % 2 == 0 ? 0 : group(key, from, 0, header));
        for (int group = count % 2; group < count; group += 2) {
            long pair = (long) GROUP * group(key, from, group, header) + group(key, from, group + 1, header);
            digits = digits.multiply(TWO_GROUPS).add(BigInteger.valueOf(pair));
        }
        return count == 0
                ? BigDecimal.ZERO
                : new BigDecimal(header < ZERO ? digits.negate() : digits, GROUP_DIGITS * (count - 1 - weight(header)));
    }

    /**
     * Adds a row's groups of nine digits to {@code count} sums, of which the one at {@code at} is of the given weight and
     * each next is of one less. Returns false, with nothing added, if the row is not finite or has a group outside them.
     */
    public static boolean addGroups(BytesVector values, int row, long[] sums, int at, int count, int weight) {
        byte[] data = values.data();
        int from = values.offsets()[row];
        int header = getShort(data, from);
        int groups = (values.length(row) - HEADER_BYTES - SCALE_BYTES) / Integer.BYTES;
        int first = weight - weight(header);
        if (groups == 0 || first < 0 || first + groups > count) {
            return header == ZERO;
        }
        for (int group = 0; group < groups; group++) {
            int digits = group(data, from, group, header);
            sums[at + first + group] += header < ZERO ? -digits : digits;
        }
        return true;
    }

    public static int scale(BytesVector values, int row) {
        return getShort(values.data(), values.offsets()[row + 1] - SCALE_BYTES);
    }

    /** A row's digits without their point, or {@link #NOT_SHORT}. */
    static long unscaled(BytesVector values, int row) {
        return unscaled(values, row, scale(values, row));
    }

    /** The same for a row that is cut, or filled with zeros, to so many places. */
    static long unscaled(BytesVector values, int row, int places) {
        byte[] data = values.data();
        int from = values.offsets()[row];
        int header = getShort(data, from);
        if (header == ZERO || !isFinite(header)) {
            return header == ZERO ? 0 : NOT_SHORT;
        }
        int count = (values.length(row) - HEADER_BYTES - SCALE_BYTES) / Integer.BYTES;
        int shift = GROUP_DIGITS * weight(header) + places;
        int room = DataType.MAX_SHORT_PRECISION - shift;
        if (room <= 0 || (room < GROUP_DIGITS && group(data, from, 0, header) >= POWERS_OF_TEN[room])) {
            return NOT_SHORT;
        }
        long unscaled = 0;
        for (int group = 0; group < count && shift > -GROUP_DIGITS; group++, shift -= GROUP_DIGITS) {
            long digits = group(data, from, group, header);
            unscaled += shift >= 0 ? digits * POWERS_OF_TEN[shift] : digits / POWERS_OF_TEN[-shift];
        }
        return header < ZERO ? -unscaled : unscaled;
    }

    private static boolean isFinite(int header) {
        return header != NEGATIVE_INFINITY && header < INFINITY;
    }

    private static int weight(int header) {
        return header < ZERO ? NEGATIVE - header : header - POSITIVE;
    }

    private static int group(byte[] data, int from, int group, int header) {
        int stored = (int) INTS.get(data, from + HEADER_BYTES + Integer.BYTES * group);
        return header < ZERO ? GROUP - 1 - stored : stored;
    }

    private static int getShort(byte[] data, int at) {
        return (data[at] & 0xFF) << Byte.SIZE | (data[at + 1] & 0xFF);
    }

    private static int putShort(int value, byte[] out, int at) {
        out[at] = (byte) (value >> Byte.SIZE);
        out[at + 1] = (byte) value;
        return at + Short.BYTES;
    }
}
