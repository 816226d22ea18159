package dev.asterism.storage.index;

import dev.asterism.storage.extent.KeySorter;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Rows;
import java.util.List;

/** How consecutive keys stand to each other. The constants go from best to worst. */
enum KeyOrder {
    /** Each is above the one before. */
    RISING,
    /** None is below the one before, but some are equal. */
    REPEATING,
    BROKEN;

    static KeyOrder of(int comparison) {
        return comparison < 0 ? RISING : comparison == 0 ? REPEATING : BROKEN;
    }

    /** Goes a column at a time, looking only at the neighbours that tied in the columns before. */
    static KeyOrder within(List<FlatVector> keys) {
        int[] tied = Rows.range(1, keys.get(0).size() - 1);
        int count = tied.length;
        for (FlatVector column : keys) {
            count = column instanceof LongVector longs && !column.mayHaveNulls()
                    ? keepTies(longs.values(), tied, count)
                    : keepTies(List.of(column), tied, count);
            if (count <= 0) {
                return count == 0 ? RISING : BROKEN;
            }
        }
        return REPEATING;
    }

    KeyOrder and(KeyOrder other) {
        return compareTo(other) >= 0 ? this : other;
    }

    /** Keeps the rows that equal the one before. Returns how many, or -1 if one is below it. */
    private static int keepTies(long[] values, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            if (values[row] < values[row - 1]) {
                return -1;
            }
            rows[kept] = row;
            kept += values[row] == values[row - 1] ? 1 : 0;
        }
        return kept;
    }

    private static int keepTies(List<FlatVector> column, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int order = KeySorter.compare(column, rows[i] - 1, column, rows[i]);
            if (order > 0) {
                return -1;
            }
            rows[kept] = rows[i];
            kept += order == 0 ? 1 : 0;
        }
        return kept;
    }
}
