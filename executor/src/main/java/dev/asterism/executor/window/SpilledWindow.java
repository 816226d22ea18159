package dev.asterism.executor.window;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.BatchesFactory;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.SlicesFactory;
import dev.asterism.executor.sort.RowBuffer;
import dev.asterism.executor.sort.ValueOrder;
import dev.asterism.executor.spill.RowStore;
import dev.asterism.executor.spill.Steps;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a window over sorted rows that do not all fit in memory. They are cut where partitions end: into the whole
 * partitions within a batch, and single partitions that span batches. Of those, one that does not fit is a {@link
 * LargePartition}.
 */
final class SpilledWindow {
    private final WindowCalls calls;
    private final List<DataType> types;
    private final BatchReader sorted;
    private final Run run;
    private final Steps steps;

    /** Rows that have been read and not yet cut off; null at the end. The first begins a partition. */
    private @Nullable Batch pending;

    private SpilledWindow(WindowCalls calls, BatchReader sorted) {
        this.calls = calls;
        this.sorted = sorted;
        types = calls.node.input().types();
        run = calls.run;
        steps = new Steps(run);
        steps.onClose(sorted::close);
    }

    /** Takes over rows in the order of their partitions, and within those in the window's order. */
    static OperatorFactory open(WindowCalls calls, BatchReader sorted) {
        SpilledWindow window = new SpilledWindow(calls, sorted);
        return window.steps.serve(() -> {
            window.pending = sorted.next();
            return window.nextPiece();
        });
    }

    private OperatorFactory nextPiece() {
        Batch first = pending;
        if (first == null) {
            return BatchesFactory.empty();
        }
        steps.insert(List.of(this::nextPiece));
        int cut = first.rowCount() - 1;
        while (cut > 0 && inOnePartition(first, cut - 1, first, cut)) {
            cut--;
        }
        if (cut > 0) {
            pending = first.slice(cut, first.rowCount() - cut).compact();
            Reservation memory = run.reserve(WindowCalls.OWNER);
            RowBuffer rows = new RowBuffer(types, memory);
            rows.append(first.slice(0, cut));
            return inMemory(rows, memory);
        }
        return onePartition(readPartition(first));
    }

    private RowStore readPartition(Batch first) {
        RowStore partition = new RowStore(run.tempFile(), run.reserve(WindowCalls.OWNER));
        partition.append(first);
        for (Batch batch = sorted.next(); batch != null; batch = sorted.next()) {
            run.checkCancelled();
            int end = inOnePartition(first, 0, batch, batch.rowCount() - 1) ? batch.rowCount() : 0;
            while (end < batch.rowCount() && inOnePartition(first, 0, batch, end)) {
                end++;
            }
            partition.append(batch.slice(0, end));
            if (end < batch.rowCount()) {
                pending = batch.slice(end, batch.rowCount() - end).compact();
                return partition;
            }
        }
        pending = null;
        return partition;
    }

    private boolean inOnePartition(Batch batch, int row, Batch other, int otherRow) {
        for (int channel : calls.node.partitionChannels()) {
            if (!ValueOrder.notDistinct(
                    types.get(channel), batch.flatColumn(channel), row, other.flatColumn(channel), otherRow)) {
                return false;
            }
        }
        return true;
    }

    private OperatorFactory onePartition(RowStore partition) {
        Reservation memory = run.reserve(WindowCalls.OWNER);
        OperatorFactory computed = run.forcesSpill() && partition.rowCount() >= run.batchRows()
                ? null
                : memory.attempt(() -> {
                    RowBuffer rows = new RowBuffer(types, memory);
                    partition.forEach(0, partition.rowCount(), rows::append);
                    return inMemory(rows, memory);
                });
        if (computed != null) {
            partition.close();
            return computed;
        }
        memory.close();
        partition.moveToDisk();
        return LargePartition.open(calls, partition);
    }

    private OperatorFactory inMemory(RowBuffer rows, Reservation memory) {
        memory.grow((long) Integer.BYTES * rows.size());
        int[] ids = rows.ids();
        Batch results = calls.compute(new SortedRows(rows, ids, 0, ids.length, run.batchRows()), memory);
        SlicesFactory output = new SlicesFactory(run.batchRows(), memory);
        output.add((from, count) -> rows.lazyRows(ids, from, count).beside(results.slice(from, count)), 0, ids.length);
        return output;
    }
}
