package dev.asterism.executor.accumulate;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.scalar.number.Decimals;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import dev.asterism.storage.vector.WideVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * {@code SUM} and {@code AVG} of integers and decimals. A sum is one {@code long}, and what overflows it is carried
 * into two more that exist only once a sum has needed them. So only a result can be out of range, whatever the order
 * of the rows.
 */
final class ExactSum extends Accumulator implements Totals {
    private static final int DIGITS_PER_STEP = 9;

    private static final long MAX_QUICK_COUNT = 1L << 33;

    private final DataType type;
    private final boolean average;
    private final int addedScale;

    /** For each group, the signed low part of its sum, then its count of rows. */
    private long[] state = {};

    /** For each group, signed multiples of 2^64 and of 2^128. */
    private long @Nullable [] carries;

    ExactSum(Reservation reservation, DataType input, DataType type, boolean average) {
        super(reservation, 2 * Long.BYTES, 1);
        this.type = type;
        this.average = average;
        addedScale = type.scale() - input.scale();
    }

    @Override
    void resize(int groups) {
        if (carries != null) {
            memory.grow(Long.BYTES * (2L * groups - carries.length));
            carries = Arrays.copyOf(carries, 2 * groups);
        }
        state = Arrays.copyOf(state, 2 * groups);
    }

    @Override
    void accept(int[] groups, Vector[] inputs, int count) {
        FlatVector input = inputs[0].flatten();
        long[] values = lows(input);
        if (!addPacked(groups, values, count)) {
            addChecked(groups, values, count);
        }
        if (input instanceof WideVector wide && wide.highs() != null) {
            for (int row = 0; row < count; row++) {
                carry(groups[row], wide.high(row) - (values[row] >> 63));
            }
        }
    }

    private void addChecked(int[] groups, long[] values, int count) {
        long[] sums = state;
        for (int row = 0; row < count; row++) {
            int at = 2 * groups[row];
            long before = sums[at];
            long value = values[row];
            long after = before + value;
            sums[at] = after;
            sums[at + 1]++;
            if (((before ^ after) & (value ^ after)) < 0) {
                carry(groups[row], value < 0 ? -1 : 1);
            }
        }
    }

    /**
     * Adds many small values to few groups with one unchecked addition for each row: a word holds a group's sum above its
     * count, for a strip of rows too short to overflow either. Returns false, with nothing done, when that would not pay.
     */
    private boolean addPacked(int[] groups, long[] values, int count) {
        int groupCount = state.length / 2;
        if (groupCount > count / MIN_ROWS_PER_GROUP) {
            return false;
        }
        long magnitude = 0;
        for (int row = 0; row < count; row++) {
            magnitude |= values[row] ^ (values[row] >> 63);
        }
        int countBits = Math.min(Integer.SIZE - 2, (Long.numberOfLeadingZeros(magnitude) - 1) / 2);
        int strip = (1 << countBits) - 1;
        if (groupCount > strip / MIN_ROWS_PER_GROUP) {
            return false;
        }
        long[] packed = new long[groupCount * STRIPES];
        for (int from = 0; from < count; from += strip) {
            addStrip(groups, values, from, Math.min(count, from + strip), countBits, packed);
            for (int group = 0; group < groupCount; group++) {
                long word = 0;
                for (int at = group * STRIPES; at < (group + 1) * STRIPES; at++) {
                    word += packed[at];
                    packed[at] = 0;
                }
                addTotal(group, word >> countBits, word & strip);
            }
        }
        return true;
    }

    @Override
    public void addTotal(int group, long sum, long rows) {
        addLow(group, sum);
        state[2 * group + 1] += rows;
    }

    private static void addStrip(int[] groups, long[] values, int from, int to, int countBits, long[] packed) {
        int row = from;
        // All the reads of a turn come before its stores, whose addresses they would otherwise wait for.
        for (; row < to - 3; row += 4) {
            int first = stripeOf(groups[row], 0);
            int second = stripeOf(groups[row + 1], 1);
            int third = stripeOf(groups[row + 2], 2);
            int fourth = stripeOf(groups[row + 3], 3);
            long firstSum = packed[first] + (values[row] << countBits);
            long secondSum = packed[second] + (values[row + 1] << countBits);
            long thirdSum = packed[third] + (values[row + 2] << countBits);
            long fourthSum = packed[fourth] + (values[row + 3] << countBits);
            packed[first] = firstSum + 1;
            packed[second] = secondSum + 1;
            packed[third] = thirdSum + 1;
            packed[fourth] = fourthSum + 1;
        }
        for (; row < to; row++) {
            packed[stripeOf(groups[row], row)] += (values[row] << countBits) + 1;
        }
    }

    @Override
    void acceptUngrouped(Vector[] inputs, int count) {
        FlatVector input = inputs[0].flatten();
        if (input instanceof WideVector wide && wide.highs() != null) {
            super.acceptUngrouped(new Vector[] {input}, count);
            return;
        }
        // Sums of 32-bit halves cannot overflow, so the loop needs no branch.
        long[] values = lows(input);
        long lower = 0;
        long upper = 0;
        for (int row = 0; row < count; row++) {
            lower += values[row] & 0xFFFF_FFFFL;
            upper += values[row] >> 32;
        }
        addLow(0, lower);
        addLow(0, upper << 32);
        carry(0, (upper - (int) upper) >> 32);
        state[1] += count;
    }

    @Override
    public void merge(Accumulator other, int[] sources, int[] targets, int count) {
        ExactSum that = (ExactSum) other;
        for (int i = 0; i < count; i++) {
            int at = 2 * sources[i];
            addLow(targets[i], that.state[at]);
            state[2 * targets[i] + 1] += that.state[at + 1];
            if (that.carries != null) {
                carry(targets[i], that.carries[at]);
                carries()[2 * targets[i] + 1] += that.carries[at + 1];
            }
        }
    }

    @Override
    public FlatVector result(int from, int count) {
        VectorBuilder out = new VectorBuilder(type.layout(), count);
        for (int at = 2 * from; at < 2 * (from + count); at += 2) {
            long sum = state[at];
            long rows = state[at + 1];
            boolean fitsLong = carries == null || (carries[at] | carries[at + 1]) == 0;
            if (rows == 0) {
                out.appendNull();
            } else if (fitsLong && !average) {
                append(sum >> 63, sum, out);
            } else if (fitsLong && sum != Long.MIN_VALUE && rows < MAX_QUICK_COUNT) {
                appendAverage(sum, rows, out);
            } else {
                appendLarge(at, out);
            }
        }
        return out.build();
    }

    private static long[] lows(FlatVector input) {
        return input instanceof WideVector wide ? wide.lows() : ((LongVector) input).values();
    }

    private void addLow(int group, long value) {
        long before = state[2 * group];
        long after = before + value;
        state[2 * group] = after;
        if (((before ^ after) & (value ^ after)) < 0) {
            carry(group, value < 0 ? -1 : 1);
        }
    }

    private void carry(int group, long value) {
        if (value != 0) {
            long[] upper = carries();
            long before = upper[2 * group];
            long after = before + value;
            upper[2 * group] = after;
            if (((before ^ after) & (value ^ after)) < 0) {
                upper[2 * group + 1] += value < 0 ? -1 : 1;
            }
        }
    }

    private long[] carries() {
        if (carries == null) {
            memory.grow((long) Long.BYTES * state.length);
            carries = new long[state.length];
        }
        return carries;
    }

    /** Long division to the result's scale, rounding half away from zero. */
    private void appendAverage(long sum, long rows, VectorBuilder out) {
        long whole = Math.abs(sum) / rows;
        long remainder = Math.abs(sum) % rows;
        long fraction = 0;
        for (int left = addedScale; left > 0; left -= DIGITS_PER_STEP) {
            long power = Decimals.powerOfTen(Math.min(left, DIGITS_PER_STEP));
            fraction = fraction * power + remainder * power / rows;
            remainder = remainder * power % rows;
        }
        fraction += 2 * remainder >= rows ? 1 : 0;
        long low = whole * Decimals.powerOfTen(addedScale) + fraction;
        long high = Math.multiplyHigh(whole, Decimals.powerOfTen(addedScale))
                + (Long.compareUnsigned(low, fraction) < 0 ? 1 : 0);
        if (sum < 0) {
            append(low == 0 ? -high : ~high, -low, out);
        } else {
            append(high, low, out);
        }
    }

    private void appendLarge(int at, VectorBuilder out) {
        BigInteger value = BigInteger.valueOf(state[at]);
        if (carries != null) {
            value = value.add(BigInteger.valueOf(carries[at]).shiftLeft(64))
                    .add(BigInteger.valueOf(carries[at + 1]).shiftLeft(128));
        }
        BigDecimal exact = new BigDecimal(value);
        if (average) {
            exact = exact.divide(BigDecimal.valueOf(state[at + 1]), addedScale, RoundingMode.HALF_UP);
        }
        BigInteger unscaled = exact.unscaledValue();
        if (type.kind() == TypeKind.DECIMAL
                ? exact.precision() > type.precision()
                : unscaled.bitLength() >= Long.SIZE) {
            throw new AsterismException(
                    SqlState.NUMERIC_OUT_OF_RANGE,
                    "the %s %s does not fit %s"
                            .formatted(
                                    average ? "average" : "sum",
                                    new BigDecimal(unscaled, type.scale()).toPlainString(),
                                    type));
        }
        append(unscaled.shiftRight(64).longValue(), unscaled.longValue(), out);
    }

    private static void append(long high, long low, VectorBuilder out) {
        if (out.layout() == Layout.LONG) {
            out.appendLong(low);
        } else {
            out.appendWide(high, low);
        }
    }
}
