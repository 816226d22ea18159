package dev.asterism.executor.evaluate;

import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;

/** Puts the results of branches, each computed for some rows of a batch, back in the order of those rows. */
final class BranchResults {
    private final VectorBuilder values;
    /** For each row, where in {@link #values} its result is. */
    private final int[] slots;

    BranchResults(Layout layout, int size) {
        values = new VectorBuilder(layout, size);
        slots = new int[size];
    }

    /** Gives the first of the rows the first result, and so on, in place of any that they had. */
    void add(Vector results, int[] rows) {
        int start = values.size();
        int step = results instanceof ConstantVector ? 0 : 1;
        values.appendAll(
                results instanceof ConstantVector constant ? new ConstantVector(constant.value(), 1) : results);
        for (int i = 0; i < results.size(); i++) {
            slots[rows[i]] = start + step * i;
        }
    }

    /** Gives results to all the rows that are still open. */
    void add(Vector results, OpenRows open) {
        int[] rows = new int[open.count()];
        Arrays.setAll(rows, open::row);
        add(results, rows);
    }

    FlatVector build() {
        return values.build().gather(slots, slots.length);
    }
}
