package dev.asterism.storage.extent;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;

/** Estimates how many values are distinct, to about 3%: an UltraLogLog of 1,024 registers over {@link ValueHash}. */
public final class DistinctSketch {
    private static final int PRECISION = 10;
    private static final int RECENT_VALUES = 512;

    private final UltraLogLog registers = UltraLogLog.create(PRECISION);

    /** Adds the rows from {@code from} on that are not NULL. */
    public void add(FlatVector values, int from) {
        if (values instanceof LongVector longs && !values.mayHaveNulls()) {
            addLongs(longs.values(), from, values.size());
            return;
        }
        for (int row = from; row < values.size(); row++) {
            if (!values.isNull(row)) {
                registers.add(ValueHash.of(values, row));
            }
        }
    }

    /** A repeat changes nothing, and most columns repeat, so values seen lately are passed over without hashing. */
    private void addLongs(long[] values, int from, int to) {
        long[] recent = new long[RECENT_VALUES];
        // Zero does not belong in any other slot, so only the first could match by accident.
        recent[0] = 1;
        // The values are collected first and without a branch, which would often be mispredicted.
        long[] fresh = new long[Math.min(RECENT_VALUES, to - from)];
        for (int row = from; row < to; ) {
            int count = 0;
            for (int end = Math.min(to, row + fresh.length); row < end; row++) {
                long value = values[row];
                int slot = (int) value & (RECENT_VALUES - 1);
                long difference = recent[slot] ^ value;
                recent[slot] = value;
                fresh[count] = value;
                count += (int) ((difference | -difference) >>> 63);
            }
            for (int i = 0; i < count; i++) {
                fresh[i] = ValueHash.of(fresh[i]);
            }
            for (int i = 0; i < count; i++) {
                registers.add(fresh[i]);
            }
        }
    }

    public void add(DistinctSketch other) {
        registers.add(other.registers);
    }

    void add(byte[] state) {
        registers.add(UltraLogLog.wrap(state));
    }

    byte[] state() {
        return registers.getState();
    }

    public double estimate() {
        return registers.getDistinctCountEstimate();
    }
}
