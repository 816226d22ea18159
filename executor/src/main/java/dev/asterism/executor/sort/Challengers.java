package dev.asterism.executor.sort;

import dev.asterism.executor.pipeline.Cutoff;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.WideVector;
import java.util.Arrays;
import java.util.List;

/** Finds the rows of a batch that come before a cutoff. It reads a later key only for rows that tie. For one thread. */
final class Challengers {
    private final List<SortKey> keys;
    private final KeyForm[] forms;
    private final boolean firstIsPlain;
    private int[] tied = {};
    private int[] better = {};

    /** The keys are channels of batches that have the given types. */
    Challengers(List<DataType> types, List<SortKey> keys) {
        this.keys = keys;
        forms = keys.stream().map(key -> KeyForm.of(types.get(key.channel()))).toArray(KeyForm[]::new);
        firstIsPlain = KeyForm.isPlain(types.get(keys.get(0).channel()));
    }

    /** The rows that win, in their order, of a batch from the morsel at the given place. */
    Batch of(Batch batch, int place, Cutoff.Row cutoff) {
        int tiedCount = batch.rowCount();
        if (tied.length < tiedCount) {
            tied = new int[tiedCount];
            better = new int[tiedCount];
        }
        int betterCount = 0;
        for (int position = 0; position < keys.size() && tiedCount > 0; position++) {
            SortKey key = keys.get(position);
            FlatVector limit = cutoff.keys().flatColumn(position);
            Vector values;
            int count = tiedCount;
            if (position == 0) {
                values = batch.column(key.channel());
                count = selectPlausible(key, values, limit);
            } else {
                values = batch.project(key.channel()).select(tied, count).column(0);
            }
            tiedCount = 0;
            for (int i = 0; i < count; i++) {
                int row = tied[i];
                int order = compare(position, values, position == 0 ? row : i, limit);
                if (order < 0) {
                    better[betterCount++] = row;
                } else if (order == 0) {
                    tied[tiedCount++] = row;
                }
            }
        }
        if (place < cutoff.place()) {
            System.arraycopy(tied, 0, better, betterCount, tiedCount);
            betterCount += tiedCount;
        }
        Arrays.sort(better, 0, betterCount);
        return betterCount == batch.rowCount() ? batch : batch.select(better, betterCount);
    }

    /** Fills {@link #tied} with all the rows, less those that a tight loop over plain numbers rules out. */
    private int selectPlausible(SortKey key, Vector values, FlatVector limit) {
        boolean plain = !limit.isNull(0) && !(values.mayHaveNulls() && key.nullsFirst());
        long flip = key.descending() ? -1 : 0;
        int count = 0;
        if (plain && values instanceof LongVector longs) {
            count = selectUpTo(longs.values(), longs.size(), ((LongVector) limit).values()[0], flip);
        } else if (plain
                && firstIsPlain
                && values instanceof WideVector wide
                && wide.highs() == null
                && limit instanceof WideVector last
                && last.highs() == null) {
            count = selectUpTo(wide.lows(), wide.size(), last.lows()[0], flip);
        } else if (plain && values instanceof DoubleVector doubles) {
            long bound = DoubleVector.orderedBits(((DoubleVector) limit).values()[0]) ^ flip;
            for (int row = 0; row < doubles.size(); row++) {
                if ((DoubleVector.orderedBits(doubles.values()[row]) ^ flip) <= bound) {
                    tied[count++] = row;
                }
            }
        } else {
            for (; count < values.size(); count++) {
                tied[count] = count;
            }
        }
        return count;
    }

    private int selectUpTo(long[] values, int size, long last, long flip) {
        long bound = last ^ flip;
        int[] rows = tied;
        int count = 0;
        for (int row = 0; row < size; row++) {
            if ((values[row] ^ flip) <= bound) {
                rows[count++] = row;
            }
        }
        return count;
    }

    private int compare(int position, Vector values, int row, FlatVector limit) {
        SortKey key = keys.get(position);
        if (values.isNull(row) || limit.isNull(0)) {
            int order = Boolean.compare(values.isNull(row), limit.isNull(0));
            return key.nullsFirst() ? -order : order;
        }
        KeyForm form = forms[position];
        int order;
        if (values instanceof DictionaryVector coded) {
            order = form.compare(coded.dictionary(), coded.codes()[row], limit, 0);
        } else if (values instanceof ConstantVector constant) {
            order = form.compare(constant.value(), 0, limit, 0);
        } else {
            order = form.compare((FlatVector) values, row, limit, 0);
        }
        return key.descending() ? -order : order;
    }
}
