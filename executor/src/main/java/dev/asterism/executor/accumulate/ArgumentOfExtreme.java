package dev.asterism.executor.accumulate;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.sort.ValueOrder;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code ARG_MAX} and {@code ARG_MIN}: the first input of the row whose second is the largest or the smallest. Of rows that
 * tie it takes the smallest, so that the answer does not depend on their order.
 */
final class ArgumentOfExtreme extends Accumulator {
    /** Two references, and two vectors of one short value each. */
    private static final int BYTES_PER_GROUP = 160;

    private final List<DataType> types;
    private final int wantedSign;

    /** For each group, its best argument and value. */
    private @Nullable FlatVector[] best = {};

    /** For each group, one more than its best row in the batch at hand; 0 between batches. */
    private int[] leaders = {};

    ArgumentOfExtreme(Reservation reservation, List<DataType> types, boolean greatest) {
        super(reservation, BYTES_PER_GROUP, 2);
        this.types = types;
        wantedSign = greatest ? 1 : -1;
    }

    @Override
    void resize(int groups) {
        best = Arrays.copyOf(best, 2 * groups);
        leaders = Arrays.copyOf(leaders, groups);
    }

    /** Finds each group's best row of the batch first, so that a group copies one row at most. */
    @Override
    void accept(int[] groups, Vector[] inputs, int count) {
        FlatVector arguments = inputs[0].flatten();
        FlatVector values = inputs[1].flatten();
        for (int row = 0; row < count; row++) {
            int leader = leaders[groups[row]] - 1;
            if (leader < 0 || beats(arguments, values, row, arguments, values, leader)) {
                leaders[groups[row]] = row + 1;
            }
        }
        for (int row = 0; row < count; row++) {
            if (leaders[groups[row]] == row + 1) {
                leaders[groups[row]] = 0;
                offer(groups[row], arguments, values, row);
            }
        }
    }

    @Override
    public void merge(Accumulator other, int[] sources, int[] targets, int count) {
        ArgumentOfExtreme that = (ArgumentOfExtreme) other;
        for (int i = 0; i < count; i++) {
            FlatVector argument = that.best[2 * sources[i]];
            FlatVector value = that.best[2 * sources[i] + 1];
            if (argument != null && value != null) {
                offer(targets[i], argument, value, 0);
            }
        }
    }

    @Override
    public FlatVector result(int from, int count) {
        VectorBuilder out = new VectorBuilder(types.get(0).layout(), count);
        for (int group = from; group < from + count; group++) {
            FlatVector argument = best[2 * group];
            if (argument == null) {
                out.appendNull();
            } else {
                out.append(argument, 0);
            }
        }
        return out.build();
    }

    private void offer(int group, FlatVector arguments, FlatVector values, int row) {
        FlatVector argument = best[2 * group];
        FlatVector value = best[2 * group + 1];
        if (argument == null || value == null || beats(arguments, values, row, argument, value, 0)) {
            keep(2 * group, arguments, row);
            keep(2 * group + 1, values, row);
        }
    }

    private void keep(int slot, FlatVector source, int row) {
        if (source instanceof BytesVector bytes) {
            memory.grow(bytes.length(row));
            if (best[slot] instanceof BytesVector old) {
                memory.shrink(old.length(0));
            }
        }
        best[slot] = source.gather(new int[] {row}, 1);
    }

    private boolean beats(
            FlatVector arguments,
            FlatVector values,
            int row,
            FlatVector otherArguments,
            FlatVector otherValues,
            int otherRow) {
        int order = wantedSign * ValueOrder.compare(types.get(1), values, row, otherValues, otherRow);
        return order > 0
                || (order == 0 && ValueOrder.compare(types.get(0), arguments, row, otherArguments, otherRow) < 0);
    }
}
