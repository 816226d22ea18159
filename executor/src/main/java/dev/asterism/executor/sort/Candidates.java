package dev.asterism.executor.sort;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.Sink;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's rows that may be among the first of an order. Whenever it has gathered twice as many as are wanted it
 * keeps the best; from then on, only a row that comes before the last of those has its other columns read.
 */
final class Candidates implements Sink {
    /** A sort waits for a good many rows, unless they are long enough to take this much. */
    private static final long MAX_WAITING_BYTES = 1 << 20;

    private final List<DataType> types;
    private final List<SortKey> keys;
    private final long wanted;
    private final Reservation memory;
    private final Run run;
    private RowBuffer rows;

    /** The one row that a candidate must beat. */
    private @Nullable Batch cutoff;

    private int[] tied = {};
    private int[] better = {};

    Candidates(List<DataType> types, List<SortKey> keys, long wanted, Reservation memory, Run run) {
        this.types = types;
        this.keys = keys;
        this.wanted = wanted;
        this.memory = memory;
        this.run = run;
        rows = new RowBuffer(types, memory);
    }

    RowBuffer rows() {
        return rows;
    }

    @Override
    public void add(Batch batch, int morsel) {
        Batch admitted = cutoff == null ? batch : before(batch, cutoff);
        if (admitted.rowCount() > 0) {
            rows.append(admitted);
            boolean worthSorting = rows.size() >= run.batchRows() / 8 || rows.appendedBytes() > MAX_WAITING_BYTES;
            if (rows.size() / 2 >= wanted && worthSorting) {
                keepBest((int) wanted);
            }
        }
    }

    private void keepBest(int count) {
        int[] ids = rows.ids();
        try (RowSorter sorter = new RowSorter(rows, keys, ids, memory, run)) {
            sorter.sort(0, ids.length);
        }
        RowBuffer best = new RowBuffer(types, memory);
        for (int from = 0; from < count; from += run.batchRows()) {
            best.append(rows.lazyRows(ids, from, Math.min(run.batchRows(), count - from)));
        }
        cutoff = rows.lazyRows(ids, count - 1, 1).compact();
        rows.close();
        rows = best;
    }

    private Batch before(Batch batch, Batch bound) {
        int tiedCount = batch.rowCount();
        if (tied.length < tiedCount) {
            tied = new int[tiedCount];
            better = new int[tiedCount];
        }
        int betterCount = 0;
        for (int position = 0; position < keys.size() && tiedCount > 0; position++) {
            SortKey key = keys.get(position);
            Vector values = batch.column(key.channel());
            FlatVector limit = bound.flatColumn(key.channel());
            int count = tiedCount;
            if (position == 0) {
                count = selectPlausible(key, values, limit);
            }
            tiedCount = 0;
            for (int i = 0; i < count; i++) {
                int row = tied[i];
                int order = compare(key, values, row, limit);
                if (order < 0) {
                    better[betterCount++] = row;
                } else if (order == 0) {
                    tied[tiedCount++] = row;
                }
            }
        }
        return batch.select(better, betterCount);
    }

    /** Fills {@link #tied} with all the rows, less those that a tight loop over plain numbers rules out. */
    private int selectPlausible(SortKey key, Vector values, FlatVector limit) {
        boolean plain = !values.mayHaveNulls() && !limit.isNull(0);
        long flip = key.descending() ? -1 : 0;
        int count = 0;
        if (plain && values instanceof LongVector longs) {
            long bound = ((LongVector) limit).values()[0] ^ flip;
            for (int row = 0; row < longs.size(); row++) {
                if ((longs.values()[row] ^ flip) <= bound) {
                    tied[count++] = row;
                }
            }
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

    private int compare(SortKey key, Vector values, int row, FlatVector limit) {
        if (values.isNull(row) || limit.isNull(0)) {
            int order = Boolean.compare(values.isNull(row), limit.isNull(0));
            return key.nullsFirst() ? -order : order;
        }
        DataType type = types.get(key.channel());
        int order;
        if (values instanceof DictionaryVector coded) {
            order = ValueOrder.compare(type, coded.dictionary(), coded.codes()[row], limit, 0);
        } else if (values instanceof ConstantVector constant) {
            order = ValueOrder.compare(type, constant.value(), 0, limit, 0);
        } else {
            order = ValueOrder.compare(type, (FlatVector) values, row, limit, 0);
        }
        return key.descending() ? -order : order;
    }
}
