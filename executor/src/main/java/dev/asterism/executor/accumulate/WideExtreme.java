package dev.asterism.executor.accumulate;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.sort.ValueOrder;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import dev.asterism.storage.vector.WideVector;
import java.util.Arrays;

/** {@code MIN} and {@code MAX} of 128-bit values. */
final class WideExtreme extends Accumulator {
    private final boolean intervals;
    private final int wantedSign;

    /** For each group, a high half and a low half. */
    private long[] halves = {};

    private boolean[] seen = {};

    WideExtreme(Reservation reservation, DataType type, boolean greatest) {
        super(reservation, 2 * Long.BYTES + 1, 1);
        intervals = type.kind().order() == TypeKind.Order.DURATION;
        wantedSign = greatest ? 1 : -1;
    }

    @Override
    void resize(int groups) {
        halves = Arrays.copyOf(halves, 2 * groups);
        seen = Arrays.copyOf(seen, groups);
    }

    @Override
    void accept(int[] groups, Vector[] inputs, int count) {
        WideVector values = (WideVector) inputs[0].flatten();
        for (int row = 0; row < count; row++) {
            offer(groups[row], values.high(row), values.lows()[row]);
        }
    }

    @Override
    public void merge(Accumulator other, int[] sources, int[] targets, int count) {
        WideExtreme that = (WideExtreme) other;
        for (int i = 0; i < count; i++) {
            if (that.seen[sources[i]]) {
                offer(targets[i], that.halves[2 * sources[i]], that.halves[2 * sources[i] + 1]);
            }
        }
    }

    @Override
    public FlatVector result(int from, int count) {
        VectorBuilder out = new VectorBuilder(Layout.WIDE, count);
        for (int group = from; group < from + count; group++) {
            if (seen[group]) {
                out.appendWide(halves[2 * group], halves[2 * group + 1]);
            } else {
                out.appendNull();
            }
        }
        return out.build();
    }

    private void offer(int group, long high, long low) {
        if (!seen[group] || wantedSign * compare(high, low, halves[2 * group], halves[2 * group + 1]) > 0) {
            halves[2 * group] = high;
            halves[2 * group + 1] = low;
            seen[group] = true;
        }
    }

    private int compare(long high, long low, long otherHigh, long otherLow) {
        if (intervals) {
            return ValueOrder.compareIntervals(Interval.of(high, low), Interval.of(otherHigh, otherLow));
        }
        return high != otherHigh ? Long.compare(high, otherHigh) : Long.compareUnsigned(low, otherLow);
    }
}
