package dev.asterism.executor.window;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Operator;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.executor.plan.WindowExec;
import dev.asterism.executor.sort.RowBuffer;
import dev.asterism.executor.sort.SortBuffer;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link WindowExec}. The rows are sorted by partition and order, and cut into morsels of whole partitions; the
 * thread that takes a morsel computes its calls. Rows that do not fit in memory, or a morsel whose calls do not, go
 * to a {@link SpilledWindow}.
 */
public final class Window implements OperatorFactory {
    private static final int BATCHES_PER_MORSEL = 4;

    private final WindowExec node;
    private final Run run;
    private final Reservation memory;
    private final WindowCalls calls;
    private final RowBuffer rows;
    private final List<Lane> lanes = new ArrayList<>();
    private final int[] ids;

    /** Where each morsel starts in {@link #ids}, and where the last ends. */
    private final List<Integer> cuts = new ArrayList<>(List.of(0));

    private Window(WindowCalls calls, SortBuffer.Sorted sorted, Reservation memory) {
        this.calls = calls;
        rows = sorted.rows;
        this.memory = memory;
        node = calls.node;
        run = calls.run;
        ids = sorted.ids;
        for (int cut = 0; cut < ids.length; ) {
            cut = partitionEnd((int) Math.min(ids.length, cut + (long) BATCHES_PER_MORSEL * run.batchRows()) - 1);
            cuts.add(cut);
        }
    }

    public static OperatorFactory open(WindowExec node, Run run) {
        WindowCalls calls = new WindowCalls(node, run);
        List<SortKey> keys = new ArrayList<>();
        node.partitionChannels().forEach(channel -> keys.add(new SortKey(channel, false, false)));
        keys.addAll(node.order());
        Reservation memory = run.reserve(WindowCalls.OWNER);
        SortBuffer buffer =
                new SortBuffer(Contenders.among(node, run), node.input().types(), keys, memory, run);
        SortBuffer.Sorted sorted = buffer.sortInMemory();
        return sorted == null ? SpilledWindow.open(calls, buffer.merge()) : new Window(calls, sorted, memory);
    }

    @Override
    public int morselCount() {
        return cuts.size() - 1;
    }

    @Override
    public Operator newOperator() {
        Lane lane = new Lane();
        lanes.add(lane);
        return lane;
    }

    @Override
    public void close() {
        lanes.forEach(Lane::close);
        memory.close();
    }

    /** The position after the last row of the partition that has the given position. */
    private int partitionEnd(int position) {
        int low = position + 1;
        int high = ids.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (node.partitionChannels().stream()
                    .allMatch(channel -> rows.notDistinct(channel, ids[position], ids[middle]))) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private SortedRows sortedRows(int from, int to) {
        return new SortedRows(rows, ids, from, to - from, run.batchRows());
    }

    private final class Lane implements Operator {
        private final Reservation resultMemory = run.reserve(WindowCalls.OWNER);
        private SortedRows input = sortedRows(0, 0);
        private @Nullable Batch results;
        private @Nullable BatchReader spilled;
        private int served;

        @Override
        public void start(int morsel) {
            input = sortedRows(cuts.get(morsel), cuts.get(morsel + 1));
            served = 0;
            results = resultMemory.attempt(() -> calls.compute(input, resultMemory));
            if (results == null) {
                resultMemory.resize(0);
                spilled = run.stream(SpilledWindow.open(calls, input.reader()));
            }
        }

        @Override
        public @Nullable Batch next() {
            Batch batch = spilled != null ? spilled.next() : nextComputed();
            if (batch == null) {
                endMorsel();
            }
            return batch;
        }

        private @Nullable Batch nextComputed() {
            if (results == null || served == input.batchCount()) {
                return null;
            }
            Batch batch = input.batch(served);
            return batch.beside(results.slice(served++ * run.batchRows(), batch.rowCount()));
        }

        private void endMorsel() {
            results = null;
            resultMemory.resize(0);
            if (spilled != null) {
                spilled.close();
                spilled = null;
            }
        }

        void close() {
            endMorsel();
            resultMemory.close();
        }
    }
}
