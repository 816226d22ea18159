package dev.asterism.executor.window;

import dev.asterism.executor.accumulate.AggregateFunction;
import dev.asterism.executor.accumulate.Percentile;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.sort.RowBuffer;
import dev.asterism.executor.sort.RowSorter;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Percentiles and the mode over frames. The values are sorted once; as the frame slides, a tree over their positions
 * counts those that are in it. Each node holds the sum of its children for a percentile, and the greater for the mode.
 */
final class SlidingRanks {
    private final AggregateFunction function;
    private final @Nullable Percentile percentile;
    private final FlatVector values;
    private final RowBuffer rows;
    private final int[] sorted;

    /** For each row, the first position of its value in {@link #sorted}. */
    private final int[] positions;

    private final int[] copies;
    private final int leaves;
    private final int[] tree;

    private SlidingRanks(AggregateFunction function, FlatVector values, RowBuffer rows, Partitions partitions) {
        this.function = function;
        this.values = values;
        this.rows = rows;
        percentile = function.percentile();
        int size = partitions.size;
        partitions.reserve((long) Integer.BYTES * size);
        sorted = rows.ids();
        try (RowSorter sorter = new RowSorter(rows, function.order(), sorted, partitions.reservation, partitions.run)) {
            sorter.sort(0, size);
        }
        positions = partitions.newInts(size);
        for (int i = 1; i < size; i++) {
            positions[sorted[i]] = rows.notDistinct(0, sorted[i], sorted[i - 1]) ? positions[sorted[i - 1]] : i;
        }
        copies = partitions.newInts(size);
        leaves = Integer.highestOneBit(2 * size - 1);
        tree = partitions.newInts(2 * leaves);
    }

    /** The aggregate's value for each frame. */
    static FlatVector compute(
            AggregateFunction function, List<FlatVector> inputs, Frames frames, Partitions partitions) {
        try (RowBuffer rows = new RowBuffer(Expressions.types(function.inputs()), partitions.reservation)) {
            rows.append(Batch.of(partitions.size, inputs));
            SlidingRanks ranks = new SlidingRanks(function, inputs.get(0), rows, partitions);
            partitions.reserve(2L * Long.BYTES * frames.count);
            VectorBuilder out = new VectorBuilder(function.type().layout(), frames.count);
            IntConsumer arrive = frame -> {
                long before = out.retainedBytes();
                ranks.appendValue(out);
                if (out.retainedBytes() > before) {
                    partitions.reserve(out.retainedBytes() - before);
                }
            };
            frames.slide((row, delta, frame) -> ranks.change(row, delta), arrive, partitions.run);
            return out.build();
        }
    }

    private void change(int row, int delta) {
        if (values.isNull(row)) {
            return;
        }
        int position = positions[row];
        copies[position] += delta;
        tree[leaves + position] = function.distinct() ? Math.min(1, copies[position]) : copies[position];
        for (int node = (leaves + position) >> 1; node > 0; node >>= 1) {
            tree[node] = percentile == null
                    ? Math.max(tree[2 * node], tree[2 * node + 1])
                    : tree[2 * node] + tree[2 * node + 1];
        }
    }

    private void appendValue(VectorBuilder out) {
        if (tree[1] == 0) {
            out.appendNull();
        } else if (percentile == null) {
            out.append(values, mostFrequent());
        } else {
            percentile.append(rows, tree[1], this::rowAt, out);
        }
    }

    /** A row with the value that is at an index among the frame's sorted values. */
    private int rowAt(long index) {
        int node = 1;
        for (long left = index; node < leaves; ) {
            node *= 2;
            if (left >= tree[node]) {
                left -= tree[node++];
            }
        }
        return sorted[node - leaves];
    }

    private int mostFrequent() {
        int node = 1;
        while (node < leaves) {
            node = tree[2 * node] == tree[node] ? 2 * node : 2 * node + 1;
        }
        return sorted[node - leaves];
    }
}
