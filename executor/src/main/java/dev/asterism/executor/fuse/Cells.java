package dev.asterism.executor.fuse;

import dev.asterism.executor.accumulate.Totals;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Totals by slot: a count of rows and some sums, side by side in one array. Nothing is checked as they grow. Instead,
 * whoever adds rows first claims room for the most that they could add. One more slot, the last, takes masked rows.
 */
public final class Cells {
    /** Leaves room for the rounding of the doubles in which sizes are worked out. */
    static final double LIMIT = 0.999 * Long.MAX_VALUE;

    private final int slots;
    private final int width;
    private final long[] cells;

    /** For each cell of a slot, how many of each slot's rows were NULL; null until one is. */
    private final long[] @Nullable [] nulls;

    private double claimed;

    /** Cell 0 of a slot is its count, and the others are its sums. */
    Cells(int slots, int width) {
        this.slots = slots;
        this.width = width;
        cells = new long[(slots + 1) * width];
        nulls = new long[width][];
    }

    /** The most that so many slots take, with counts of NULLs. */
    static long bytesFor(int slots, int width) {
        return 2L * Long.BYTES * (slots + 1) * width;
    }

    /** The slots that have rows, ascending. */
    public int[] filled() {
        int[] filled = new int[slots];
        int count = 0;
        for (int slot = 0; slot < slots; slot++) {
            if (cells[slot * width] != 0) {
                filled[count++] = slot;
            }
        }
        return Arrays.copyOf(filled, count);
    }

    /** Adds one cell of each of some slots to the group that is in step with it. */
    public void addTo(Totals totals, int cell, int[] fromSlots, int[] groups) {
        long[] missing = nulls[cell];
        for (int i = 0; i < fromSlots.length; i++) {
            int at = fromSlots[i] * width;
            totals.addTotal(groups[i], cells[at + cell], cells[at] - (missing == null ? 0 : missing[fromSlots[i]]));
        }
    }

    /** Whether any sum can still grow by this much, in which case the room is taken. */
    boolean claim(double size) {
        if (claimed + size > LIMIT) {
            return false;
        }
        claimed += size;
        return true;
    }

    int maskedSlot() {
        return slots;
    }

    void countNull(int cell, int slot) {
        long[] counts = nulls[cell];
        if (counts == null) {
            counts = new long[slots + 1];
            nulls[cell] = counts;
        }
        counts[slot]++;
    }

    /** Adds rows that all belong to slot 0. There is an array of values for each cell. */
    void add(long[][] values, int count, int masked) {
        cells[0] += count - masked;
        for (int cell = 1; cell < width; cell++) {
            cells[cell] += sum(values[cell], count);
        }
    }

    /** Adds each row to its slot. */
    void add(int[] rowSlots, long[][] values, int count) {
        for (int cell = 0; cell < width; cell += 3) {
            switch (width - cell) {
                case 1 -> add(rowSlots, count, cell, values[cell]);
                case 2 -> add(rowSlots, count, cell, values[cell], values[cell + 1]);
                default -> add(rowSlots, count, cell, values[cell], values[cell + 1], values[cell + 2]);
            }
        }
    }

    private static long sum(long[] values, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += values[i];
        }
        return sum;
    }

    private void add(int[] rowSlots, int count, int cell, long[] first) {
        long[] totals = cells;
        for (int i = 0; i < count; i++) {
            totals[rowSlots[i] * width + cell] += first[i];
        }
    }

    private void add(int[] rowSlots, int count, int cell, long[] first, long[] second) {
        long[] totals = cells;
        for (int i = 0; i < count; i++) {
            int at = rowSlots[i] * width + cell;
            totals[at] += first[i];
            totals[at + 1] += second[i];
        }
    }

    private void add(int[] rowSlots, int count, int cell, long[] first, long[] second, long[] third) {
        long[] totals = cells;
        for (int i = 0; i < count; i++) {
            int at = rowSlots[i] * width + cell;
            totals[at] += first[i];
            totals[at + 1] += second[i];
            totals[at + 2] += third[i];
        }
    }
}
