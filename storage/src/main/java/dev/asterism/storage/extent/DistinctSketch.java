package dev.asterism.storage.extent;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;

/** Estimates how many values are distinct, to about 3%: an UltraLogLog of 1,024 registers over {@link ValueHash}. */
public final class DistinctSketch {
    private static final int PRECISION = 10;

    private final UltraLogLog registers = UltraLogLog.create(PRECISION);

    /** Adds the rows from {@code from} on that are not NULL. */
    public void add(FlatVector values, int from) {
        if (values instanceof LongVector longs && !values.mayHaveNulls()) {
            long[] array = longs.values();
            for (int row = from; row < values.size(); row++) {
                registers.add(ValueHash.of(array[row]));
            }
            return;
        }
        for (int row = from; row < values.size(); row++) {
            if (!values.isNull(row)) {
                registers.add(ValueHash.of(values, row));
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
