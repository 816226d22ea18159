package dev.asterism.executor.accumulate;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import dev.asterism.storage.vector.WideVector;
import java.util.Arrays;

/** {@code MIN} and {@code MAX} of 128-bit values. */
final class WideExtreme extends Accumulator {
    /** For each group, the high and the low half of a key, and then those of its value. */
    private static final int STRIDE = 4;

    private final KeyForm form;
    private final int wantedSign;
    private long[] halves = {};
    private boolean[] seen = {};

    WideExtreme(Reservation reservation, DataType type, boolean greatest) {
        super(reservation, STRIDE * Long.BYTES + 1, 1);
        form = KeyForm.of(type);
        wantedSign = greatest ? 1 : -1;
    }

    @Override
    void resize(int groups) {
        halves = Arrays.copyOf(halves, STRIDE * groups);
        seen = Arrays.copyOf(seen, groups);
    }

    @Override
    void accept(int[] groups, Vector[] inputs, int count) {
        WideVector values = (WideVector) inputs[0].flatten();
        WideVector keys = (WideVector) form.keys(values);
        for (int row = 0; row < count; row++) {
            offer(groups[row], keys.high(row), keys.lows()[row], values.high(row), values.lows()[row]);
        }
    }

    @Override
    public void merge(Accumulator other, int[] sources, int[] targets, int count) {
        WideExtreme that = (WideExtreme) other;
        for (int i = 0; i < count; i++) {
            int at = STRIDE * sources[i];
            if (that.seen[sources[i]]) {
                offer(targets[i], that.halves[at], that.halves[at + 1], that.halves[at + 2], that.halves[at + 3]);
            }
        }
    }

    @Override
    public FlatVector result(int from, int count) {
        VectorBuilder out = new VectorBuilder(Layout.WIDE, count);
        for (int group = from; group < from + count; group++) {
            if (seen[group]) {
                out.appendWide(halves[STRIDE * group + 2], halves[STRIDE * group + 3]);
            } else {
                out.appendNull();
            }
        }
        return out.build();
    }

    private void offer(int group, long keyHigh, long keyLow, long high, long low) {
        int at = STRIDE * group;
        int order = keyHigh != halves[at]
                ? Long.compare(keyHigh, halves[at])
                : Long.compareUnsigned(keyLow, halves[at + 1]);
        if (!seen[group] || wantedSign * order > 0) {
            halves[at] = keyHigh;
            halves[at + 1] = keyLow;
            halves[at + 2] = high;
            halves[at + 3] = low;
            seen[group] = true;
        }
    }
}
