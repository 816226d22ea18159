package dev.asterism.executor.accumulate;

import dev.asterism.executor.memory.Allowance;
import dev.asterism.storage.vector.BytesVector;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An exact sum for each group. It stays in one {@code long} while that holds it and the addends keep their scale. */
final class RunningSums {
    /** A long, its scale and a reference. */
    static final int BYTES_PER_GROUP = 20;

    private static final int DECIMAL_BYTES = 112;

    private final Allowance memory;
    private final DigitSums digits;
    private long[] unscaled = {};
    private int[] scales = {};
    /** What each group's long could not take. */
    private @Nullable BigDecimal[] rest = {};

    RunningSums(Allowance memory) {
        this.memory = memory;
        digits = new DigitSums(memory);
    }

    void resize(int groups) {
        unscaled = Arrays.copyOf(unscaled, groups);
        scales = Arrays.copyOf(scales, groups);
        rest = Arrays.copyOf(rest, groups);
        digits.resize(groups);
    }

    void add(int group, long value, int scale) {
        long before = unscaled[group];
        long after = before + value;
        if (scale == scales[group] && ((before ^ after) & (value ^ after)) >= 0) {
            unscaled[group] = after;
            return;
        }
        if (before != 0 || scale < scales[group]) {
            add(group, BigDecimal.valueOf(before, scales[group]));
        }
        unscaled[group] = value;
        scales[group] = scale;
    }

    void add(int group, BigDecimal value) {
        BigDecimal before = rest[group];
        BigDecimal after = before == null ? value : before.add(value);
        long growth = bytes(after) - (before == null ? 0 : bytes(before));
        if (growth > 0) {
            memory.grow(growth);
        } else if (growth < 0) {
            memory.shrink(-growth);
        }
        rest[group] = after;
    }

    /** Adds a row without decoding it. Returns false, with nothing added, if that cannot be done. */
    boolean add(int group, BytesVector values, int row) {
        return digits.add(group, values, row);
    }

    void add(int group, RunningSums other, int source) {
        BigDecimal large = other.large(source);
        add(group, other.unscaled[source], other.scales[source]);
        if (large != null) {
            add(group, large);
        }
    }

    /** It has the most places that an addend had. */
    BigDecimal get(int group) {
        BigDecimal small = BigDecimal.valueOf(unscaled[group], scales[group]);
        BigDecimal large = large(group);
        return large == null ? small : large.add(small);
    }

    private @Nullable BigDecimal large(int group) {
        BigDecimal summed = digits.get(group);
        BigDecimal other = rest[group];
        return summed == null ? other : other == null ? summed : summed.add(other);
    }

    private static long bytes(BigDecimal value) {
        return DECIMAL_BYTES + (long) Long.BYTES * (value.unscaledValue().bitLength() / Long.SIZE);
    }
}
