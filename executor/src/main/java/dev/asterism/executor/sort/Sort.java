package dev.asterism.executor.sort;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.ReaderFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.SlicesFactory;
import dev.asterism.executor.plan.SortExec;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.storage.type.DataType;
import java.util.List;

/** Runs a {@link SortExec}: buffers the rows, sorts their ids, and gathers them morsel by morsel. */
public final class Sort {
    private Sort() {}

    public static OperatorFactory open(SortExec node, Run run) {
        return of(run.open(node.input()), node.types(), node.keys(), run);
    }

    /** Sorts all the rows of an input, through disk if they do not fit in memory, and closes it. */
    public static OperatorFactory of(OperatorFactory input, List<DataType> types, List<SortKey> keys, Run run) {
        Reservation memory = run.reserve("sort");
        SortBuffer buffer = new SortBuffer(input, types, keys, memory, run);
        SortBuffer.Sorted sorted = buffer.sortInMemory();
        return sorted == null
                ? new ReaderFactory(buffer.merge())
                : serve(sorted.rows, sorted.ids, 0, sorted.ids.length, memory, run);
    }

    private static OperatorFactory serve(RowBuffer rows, int[] ids, int from, int to, Reservation memory, Run run) {
        SlicesFactory output = new SlicesFactory(run.batchRows(), memory);
        output.add((start, count) -> rows.lazyRows(ids, start, count), from, to);
        return output;
    }
}
