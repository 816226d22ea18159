package dev.asterism.executor.accumulate;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.scalar.number.Quotients;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.NumericBytes;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import dev.asterism.storage.vector.WideVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * {@code SUM} and {@code AVG} of integers and decimals. A sum is one {@code long}, and what overflows it is carried
 * into two more that exist only once a sum has needed them. So only a result can be out of range, whatever the order
 * of the rows.
 */
final class ExactSum extends Accumulator implements Totals {
    private final DataType type;
    private final boolean average;
    private final int scale;

    /** For each group, the signed low part of its sum, then its count of rows. */
    private long[] state = {};

    /** For each group, signed multiples of 2^64 and of 2^128. */
    private long @Nullable [] carries;

    ExactSum(Reservation reservation, DataType input, DataType type, boolean average) {
        super(reservation, 2 * Long.BYTES, 1);
        this.type = type;
        this.average = average;
        scale = input.scale();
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
        if (!PackedSums.add(groups, values, count, state.length / 2, this)) {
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

    @Override
    public void addTotal(int group, long sum, long rows) {
        addLow(group, sum);
        state[2 * group + 1] += rows;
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
    public boolean hasSafeResults() {
        return carries == null;
    }

    @Override
    public FlatVector result(int from, int count) {
        VectorBuilder out = new VectorBuilder(type.layout(), count);
        Quotients.OfShort averages = new Quotients.OfShort(scale, 0, out);
        for (int at = 2 * from; at < 2 * (from + count); at += 2) {
            long sum = state[at];
            long rows = state[at + 1];
            boolean fitsLong = carries == null || (carries[at] | carries[at + 1]) == 0;
            if (rows == 0) {
                out.appendNull();
            } else if (fitsLong && !average) {
                append(sum >> 63, sum, out);
            } else if (fitsLong && sum != Long.MIN_VALUE && scale <= DataType.MAX_SHORT_PRECISION) {
                averages.append(sum, rows);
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

    private void appendLarge(int at, VectorBuilder out) {
        BigInteger value = BigInteger.valueOf(state[at]);
        if (carries != null) {
            value = value.add(BigInteger.valueOf(carries[at]).shiftLeft(64))
                    .add(BigInteger.valueOf(carries[at + 1]).shiftLeft(128));
        }
        BigDecimal exact = new BigDecimal(value, scale);
        if (average) {
            NumericBytes.append(Quotients.of(exact, BigDecimal.valueOf(state[at + 1])), out);
            return;
        }
        if (type.kind() == TypeKind.DECIMAL ? exact.precision() > type.precision() : value.bitLength() >= Long.SIZE) {
            // No aggregate's error quotes a value, since a view may compute it of rows that its reader may not see.
            throw new AsterismException(SqlState.NUMERIC_OUT_OF_RANGE, "a sum does not fit " + type);
        }
        append(value.shiftRight(64).longValue(), value.longValue(), out);
    }

    private static void append(long high, long low, VectorBuilder out) {
        if (out.layout() == Layout.LONG) {
            out.appendLong(low);
        } else {
            out.appendWide(high, low);
        }
    }
}
