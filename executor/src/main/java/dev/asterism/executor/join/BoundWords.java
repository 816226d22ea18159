package dev.asterism.executor.join;

import dev.asterism.executor.evaluate.Evaluator;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.kernel.BadValues;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.executor.sort.RowBuffer;
import dev.asterism.executor.sort.RowSorter;
import dev.asterism.executor.sort.ValueOrder;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Turns an inequality of any type into one of longs: it holds if the build row's <em>word</em> is at most the probe row's
 * <em>limit</em>. Values that do not fit a long are ranked among those of the build side.
 */
final class BoundWords {
    private final Clue bound;
    private final DataType type;
    private final BuildRows values;
    private final long flip;
    private final Run run;

    /** The build rows that have a value, in its order; empty if values need no ranks. */
    private int[] sorted = {};

    BoundWords(Clue bound, BuildRows rows, Reservation memory, Run run) {
        this.bound = bound;
        this.run = run;
        type = bound.build().type();
        values = rows.compute(List.of(bound.build()), memory, run);
        flip = bound.relation() == Relation.LESS || bound.relation() == Relation.LESS_OR_EQUAL ? 0 : -1;
        if (needsRanks()) {
            try (RowBuffer buffer = new RowBuffer(List.of(type), memory)) {
                for (int page = 0; page < values.pageCount(); page++) {
                    buffer.append(Batch.of(values.rowsIn(page), values.page(0, page)));
                }
                int[] ids = RowSorter.sortedIds(buffer, List.of(new SortKey(0, false, false)), memory, run);
                sorted = Arrays.copyOf(ids, ids.length - Bitmaps.count(values.withNullIn(new int[] {0})));
            }
        }
    }

    private boolean needsRanks() {
        return type.layout() != Layout.LONG && type.layout() != Layout.DOUBLE;
    }

    /** A word for each build row. The caller reserves the array. */
    long[] words() {
        long[] words = new long[values.rowCount()];
        long ofNull = bound.buildNullPasses() ? Long.MIN_VALUE : Long.MAX_VALUE;
        run.parallel(values.pageCount(), page -> {
            FlatVector vector = values.page(0, page);
            for (int row = 0; row < vector.size(); row++) {
                words[(page << PagedColumn.PAGE_BITS) + row] = vector.isNull(row) ? ofNull : word(vector, row);
            }
        });
        return words;
    }

    /** Gives one thread the limits of its batches. */
    Function<Batch, long[]> newLimits() {
        Evaluator evaluator = Evaluators.evaluator(bound.probe(), run.evaluation());
        boolean strict = bound.relation() == Relation.LESS || bound.relation() == Relation.GREATER;
        return probe -> {
            long[] limits = new long[probe.rowCount()];
            // The whole condition may know how to avoid a value that fails, so every pair is then left to it.
            FlatVector vector = BadValues.orNull(() -> evaluator.evaluate(probe).flatten());
            for (int row = 0; row < limits.length; row++) {
                if (vector == null || vector.isNull(row)) {
                    limits[row] = vector == null || bound.probeNullPasses() ? Long.MAX_VALUE : Long.MIN_VALUE;
                } else {
                    long word = word(vector, row);
                    limits[row] = strict && word != Long.MIN_VALUE ? word - 1 : word;
                }
            }
            return limits;
        };
    }

    private long word(FlatVector vector, int row) {
        if (needsRanks()) {
            return flip ^ rank(vector, row);
        }
        return flip
                ^ (vector instanceof LongVector longs
                        ? longs.values()[row]
                        : DoubleVector.orderedBits(((DoubleVector) vector).values()[row]));
    }

    /** Twice the number of smaller build values, and one more if there is an equal one. */
    private long rank(FlatVector vector, int row) {
        int low = 0;
        int high = sorted.length;
        boolean found = false;
        while (low < high) {
            int middle = (low + high) >>> 1;
            FlatVector page = values.page(0, sorted[middle] >>> PagedColumn.PAGE_BITS);
            int order = ValueOrder.compare(type, page, sorted[middle] % PagedColumn.PAGE_ROWS, vector, row);
            found |= order == 0;
            if (order < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return 2L * low + (found ? 1 : 0);
    }
}
