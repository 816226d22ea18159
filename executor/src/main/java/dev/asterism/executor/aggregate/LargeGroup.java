package dev.asterism.executor.aggregate;

import dev.asterism.executor.accumulate.Accumulator;
import dev.asterism.executor.accumulate.AggregateFunction;
import dev.asterism.executor.accumulate.Percentile;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.MappingFactory;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.Aggregation;
import dev.asterism.executor.sort.RowBuffer;
import dev.asterism.executor.sort.Sort;
import dev.asterism.executor.sort.ValueOrder;
import dev.asterism.executor.spill.RowStore;
import dev.asterism.executor.stream.Projection;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An aggregate of one group whose rows do not fit in memory. Repeats are dropped, and rows sorted, through disk. */
public final class LargeGroup {
    private final AggregateFunction function;
    private final List<DataType> types;
    private final Reservation memory;
    private final Run run;

    private LargeGroup(AggregateFunction function, Reservation memory, Run run) {
        this.function = function;
        this.memory = memory;
        this.run = run;
        types = Expressions.types(function.inputs());
    }

    /** The value over all the rows of a store, as a vector of one row. Joined text stays reserved. */
    public static FlatVector value(AggregateFunction function, RowStore rows, Reservation memory, Run run) {
        return new LargeGroup(function, memory, run).over(rows);
    }

    private FlatVector over(RowStore rows) {
        OperatorFactory inputs = function.distinct()
                ? HashAggregation.open(new Aggregation(function.inputs(), List.of(), List.of()), rows::scan, run)
                : Projection.open(function.inputs(), rows.scan(), run);
        if (!function.keepsRows()) {
            return accumulate(inputs);
        }
        OperatorFactory present = new MappingFactory(inputs, () -> LargeGroup::withValue, channel -> -1);
        try (RowStore sorted = new RowStore(run.tempFile())
                .fill(function.order().isEmpty() ? present : Sort.of(present, types, function.order(), run), run)) {
            return summarize(sorted);
        }
    }

    private static Batch withValue(Batch inputs) {
        long[] nulls = inputs.flatColumn(0).nulls();
        int[] rows = Rows.range(0, inputs.rowCount());
        return nulls == null ? inputs : inputs.select(rows, Rows.without(nulls, rows, rows.length, rows));
    }

    private FlatVector accumulate(OperatorFactory inputs) {
        try (Accumulator state = function.withoutDistinct().newAccumulator(memory, run);
                BatchReader rows = run.stream(inputs)) {
            state.ensureGroups(1);
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                Vector[] columns = new Vector[types.size()];
                Arrays.setAll(columns, batch::column);
                state.add(null, columns, batch.rowCount());
            }
            return state.result(0, 1);
        }
    }

    private FlatVector summarize(RowStore sorted) {
        VectorBuilder out = new VectorBuilder(function.type().layout(), 1);
        Percentile percentile = function.percentile();
        if (sorted.rowCount() == 0) {
            out.appendNull();
        } else if (percentile != null) {
            try (RowBuffer fetched = new RowBuffer(types, memory)) {
                percentile.append(fetched, sorted.rowCount(), position -> fetch(sorted, position, fetched), out);
            }
        } else if (function.name().equals("string_agg")) {
            return concatenate(sorted);
        } else if (function.listsRows()) {
            return accumulate(sorted.scan());
        } else {
            long position = function.name().equals("mode") ? mostFrequent(sorted) : 0;
            sorted.forEach(position, position + 1, row -> out.append(row.flatColumn(0), 0));
        }
        return out.build();
    }

    /** Copies a row to a buffer, and returns its id there. */
    private static int fetch(RowStore sorted, long position, RowBuffer fetched) {
        sorted.forEach(position, position + 1, fetched::append);
        return fetched.size() - 1;
    }

    /** Where the first of the longest runs of equal values starts. */
    private long mostFrequent(RowStore sorted) {
        long best = 0;
        long bestLength = 0;
        long start = 0;
        FlatVector before = sorted.read(0).flatColumn(0);
        int beforeRow = 0;
        for (int chunk = 0; chunk < sorted.chunkCount(); chunk++) {
            run.checkCancelled();
            FlatVector values = sorted.read(chunk).flatColumn(0);
            for (int row = 0; row < values.size(); row++) {
                long position = sorted.firstRow(chunk) + row;
                if (!ValueOrder.notDistinct(types.get(0), before, beforeRow, values, row)) {
                    start = position;
                    before = values;
                    beforeRow = row;
                }
                if (position - start >= bestLength) {
                    best = start;
                    bestLength = position - start + 1;
                }
            }
        }
        return best;
    }

    /** The text is measured first, since it must fit in memory, and then copied. */
    private FlatVector concatenate(RowStore sorted) {
        long length = copyText(sorted, null);
        memory.grow(length);
        byte[] text = new byte[BytesVector.checkedLength(length)];
        copyText(sorted, text);
        return new BytesVector(text, new int[] {0, text.length}, 1, null);
    }

    /** Copies the values, each but the first after its separator, and returns their length. */
    private long copyText(RowStore sorted, byte @Nullable [] out) {
        long length = 0;
        for (int chunk = 0; chunk < sorted.chunkCount(); chunk++) {
            run.checkCancelled();
            Batch rows = sorted.read(chunk);
            for (int row = 0; row < rows.rowCount(); row++) {
                for (int channel = chunk == 0 && row == 0 ? 0 : 1; channel >= 0; channel--) {
                    BytesVector pieces = (BytesVector) rows.flatColumn(channel);
                    int count = pieces.isNull(row) ? 0 : pieces.length(row);
                    if (out != null) {
                        System.arraycopy(pieces.data(), pieces.offsets()[row], out, (int) length, count);
                    }
                    length += count;
                }
            }
        }
        return length;
    }
}
