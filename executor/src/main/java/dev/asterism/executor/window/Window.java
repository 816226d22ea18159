package dev.asterism.executor.window;

import dev.asterism.executor.memory.Allowance;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Operator;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.executor.plan.WindowCall;
import dev.asterism.executor.plan.WindowExec;
import dev.asterism.executor.sort.RowBuffer;
import dev.asterism.executor.sort.RowSorter;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link WindowExec}. The rows are sorted by partition and order, and cut into morsels of whole partitions; the
 * thread that takes a morsel computes its calls.
 */
public final class Window implements OperatorFactory {
    private static final int BATCHES_PER_MORSEL = 4;

    private final WindowExec node;
    private final Run run;
    private final Reservation memory;
    private final List<FrameRule> frameRules;
    private final RowBuffer rows;
    private final int[] ids;

    /** Where each morsel starts in {@link #ids}, and where the last ends. */
    private final List<Integer> cuts = new ArrayList<>(List.of(0));

    private Window(WindowExec node, Run run) {
        this.node = node;
        this.run = run;
        frameRules = node.calls().stream()
                .map(call -> new FrameRule(call, run.evaluation()))
                .toList();
        memory = run.reserve("window");
        rows = RowBuffer.collect(run.open(node.input()), node.input().types(), memory, run);
        List<SortKey> keys = new ArrayList<>();
        node.partitionChannels().forEach(channel -> keys.add(new SortKey(channel, false, false)));
        keys.addAll(node.order());
        ids = RowSorter.sortedIds(rows, keys, memory, run);
        for (int cut = 0; cut < ids.length; ) {
            cut = partitionEnd((int) Math.min(ids.length, cut + (long) BATCHES_PER_MORSEL * run.batchRows()) - 1);
            cuts.add(cut);
        }
    }

    public static OperatorFactory open(WindowExec node, Run run) {
        return new Window(node, run);
    }

    @Override
    public int morselCount() {
        return cuts.size() - 1;
    }

    @Override
    public Operator newOperator() {
        return new Operator() {
            private final Allowance resultMemory = new Allowance(memory);
            private SortedRows input = sortedRows(0, 0);
            private Batch results = Batch.empty();
            private int served;

            @Override
            public void start(int morsel) {
                input = sortedRows(cuts.get(morsel), cuts.get(morsel + 1));
                results = compute(input, resultMemory);
                served = 0;
            }

            @Override
            public @Nullable Batch next() {
                if (served == input.batchCount()) {
                    results = Batch.empty();
                    resultMemory.close();
                    return null;
                }
                Batch batch = input.batch(served);
                return batch.beside(results.slice(served++ * run.batchRows(), batch.rowCount()));
            }
        };
    }

    @Override
    public void close() {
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

    private Batch compute(SortedRows input, Allowance resultMemory) {
        List<FlatVector> columns = new ArrayList<>();
        try (Partitions partitions = new Partitions(node, input, memory, run)) {
            for (int i = 0; i < node.calls().size(); i++) {
                run.checkCancelled();
                FlatVector column = compute(node.calls().get(i), frameRules.get(i), partitions);
                partitions.releaseScratch();
                resultMemory.grow(column.retainedBytes());
                columns.add(column);
            }
        }
        return Batch.of(input.size(), columns);
    }

    private static FlatVector compute(WindowCall call, FrameRule rule, Partitions partitions) {
        return switch (call.call().function()) {
            case "row_number", "rank", "dense_rank", "percent_rank", "cume_dist" ->
                Ranking.rank(call.call().function(), partitions);
            case "ntile" -> Ranking.ntile(call.call(), partitions);
            case "lag", "lead" -> new Navigation(call, partitions).shift();
            case "first_value", "last_value", "nth_value" ->
                new Navigation(call, partitions).pick(rule.frames(partitions));
            default -> FramedAggregate.compute(call.call(), rule.frames(partitions), partitions);
        };
    }
}
