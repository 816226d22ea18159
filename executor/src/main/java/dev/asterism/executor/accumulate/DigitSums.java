package dev.asterism.executor.accumulate;

import dev.asterism.executor.memory.Allowance;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.NumericBytes;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * For each group, an exact sum of {@code NUMERIC} values that have different scales or many digits, as quotients do. Each
 * nine digits are summed by themselves, so no value is decoded or aligned. It takes no memory until it is used.
 */
final class DigitSums {
    /** The sums reach from 18 digits before the point to 36 after it. */
    private static final int TOP_WEIGHT = 1;

    private static final int SUMS = 6;
    private static final int PLACES = SUMS;
    private static final int ADDENDS = SUMS + 1;
    private static final int STRIDE = SUMS + 2;
    /** So many addends of nine digits cannot overflow a sum. */
    private static final long MOST_ADDENDS = 1L << 32;

    private final Allowance memory;
    private int groups;
    /** For each group: its sums, the most places that an addend had, and the number of addends. */
    private long[] state = {};

    DigitSums(Allowance memory) {
        this.memory = memory;
    }

    void resize(int count) {
        groups = count;
    }

    /** Returns false, with nothing added, if the value does not suit. */
    boolean add(int group, BytesVector values, int row) {
        int at = reach(group);
        if (state[at + ADDENDS] >= MOST_ADDENDS || !NumericBytes.addGroups(values, row, state, at, SUMS, TOP_WEIGHT)) {
            return false;
        }
        state[at + PLACES] = Math.max(state[at + PLACES], NumericBytes.scale(values, row));
        state[at + ADDENDS]++;
        return true;
    }

    /** Null if nothing was added to the group. */
    @Nullable
    BigDecimal get(int group) {
        int at = STRIDE * group;
        if (at >= state.length || state[at + ADDENDS] == 0) {
            return null;
        }
        BigDecimal total = BigDecimal.ZERO;
        for (int sum = 0; sum < SUMS; sum++) {
            if (state[at + sum] != 0) {
                total = total.add(BigDecimal.valueOf(state[at + sum], NumericBytes.GROUP_DIGITS * (sum - TOP_WEIGHT)));
            }
        }
        return total.setScale((int) state[at + PLACES]);
    }

    private int reach(int group) {
        if (STRIDE * group >= state.length) {
            memory.grow(Long.BYTES * ((long) STRIDE * groups - state.length));
            state = Arrays.copyOf(state, Math.multiplyExact(STRIDE, groups));
        }
        return STRIDE * group;
    }
}
