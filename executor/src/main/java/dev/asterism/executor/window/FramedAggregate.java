package dev.asterism.executor.window;

import dev.asterism.executor.accumulate.AggregateFunction;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.hash.KeyBatch;
import dev.asterism.executor.hash.KeyTable;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Any aggregate over any frames. Each way of computing it takes O(n log n) time at most, but for the aggregates that
 * read their rows in an order, such as {@code STRING_AGG}, which take time in step with the frames' total size.
 *
 * <p>A tree of {@code n} leaves here has the nodes 1 to {@code 2n - 1}: the children of {@code i} are {@code 2i} and
 * {@code 2i + 1}, and the leaves start at {@code n}.
 */
final class FramedAggregate {
    private final AggregateFunction function;
    private final List<FlatVector> inputs;
    private final Frames frames;
    private final Partitions partitions;

    private FramedAggregate(AggregateFunction function, Frames frames, Partitions partitions) {
        this.function = function;
        this.frames = frames;
        this.partitions = partitions;
        inputs = function.inputs().stream().map(partitions::evaluate).toList();
    }

    static FlatVector compute(AggregateCall call, Frames frames, Partitions partitions) {
        FlatVector byFrame = byFrame(functionOf(call), frames, partitions);
        return frames.count == partitions.size ? byFrame : partitions.gather(byFrame, frames.frameOfRow);
    }

    static AggregateFunction functionOf(AggregateCall call) {
        AggregateFunction function = AggregateFunction.of(call);
        if (function.name().equals("approx_count_distinct")) {
            // A sketch for each frame would cost more than counting exactly.
            return new AggregateFunction("count", function.inputs(), List.of(), true, function.type());
        }
        return function;
    }

    /** The aggregate's value for each frame. */
    static FlatVector byFrame(AggregateFunction function, Frames frames, Partitions partitions) {
        return new FramedAggregate(function, frames, partitions).byFrame();
    }

    private FlatVector byFrame() {
        if (function.percentile() != null || function.name().equals("mode")) {
            return SlidingRanks.compute(function, inputs, frames, partitions);
        }
        if (function.keepsRows()) {
            return oneByOne();
        }
        if (function.distinct()) {
            return distinct();
        }
        return frames.onlyGrowOrJump() ? running() : fromTree();
    }

    /** Each frame gets the rows that are new to it, and then the state of the frame that it extends. */
    private FlatVector running() {
        int unused = frames.count;
        int[] firstFrame = partitions.newInts(partitions.size);
        Arrays.fill(firstFrame, unused);
        for (int frame = 0; frame < frames.count; frame++) {
            int from = frames.extendsPrevious(frame) ? frames.to[0][frame - 1] : frames.from[0][frame];
            Arrays.fill(firstFrame, from, frames.to[0][frame], frame);
        }
        try (FrameStates states = partitions.newStates(function, frames.count + 1)) {
            states.addRows(inputs, 0, partitions.size, row -> firstFrame[row]);
            for (int frame = 1; frame < frames.count; frame++) {
                if (frames.extendsPrevious(frame)) {
                    states.merge(frame - 1, frame);
                }
            }
            return states.results(0, frames.count);
        }
    }

    /** A tree over the rows; each frame merges the few nodes that cover it. */
    private FlatVector fromTree() {
        int leaves = partitions.size;
        try (FrameStates states = partitions.newStates(function, groups(2L * leaves + frames.count))) {
            states.addRows(inputs, 0, leaves, row -> leaves + row);
            states.mergeUpwards(leaves);
            for (int frame = 0; frame < frames.count; frame++) {
                int target = 2 * leaves + frame;
                for (int piece = 0; piece < frames.pieces; piece++) {
                    cover(
                            leaves + frames.from[piece][frame],
                            leaves + frames.to[piece][frame],
                            node -> states.merge(node, target));
                }
            }
            return states.results(2 * leaves, frames.count);
        }
    }

    /**
     * A tree over the frames. A distinct value is in runs of consecutive frames, and goes to the few nodes that cover
     * each run; then every node is merged into its children.
     */
    private FlatVector distinct() {
        int[] valueOfRow = partitions.newInts(partitions.size);
        int leaves = frames.count;
        int firstValue = groups(2L * leaves);
        int[] copies = partitions.newInts(partitions.size);
        int[] since = partitions.newInts(partitions.size);
        try (KeyTable values = new KeyTable(Expressions.types(function.inputs()), partitions.reservation)) {
            int[] firstRows = numberValues(values, valueOfRow);
            int groups = groups((long) firstValue + values.size());
            try (FrameStates states = partitions.newStates(function.withoutDistinct(), groups)) {
                // Repeats go to node 0, which is no part of the tree.
                states.addRows(
                        inputs,
                        0,
                        partitions.size,
                        row -> firstRows[valueOfRow[row]] == row ? firstValue + valueOfRow[row] : 0);
                frames.slide(
                        (row, delta, frame) -> {
                            int value = valueOfRow[row];
                            copies[value] += delta;
                            if (copies[value] == 0) {
                                cover(
                                        leaves + since[value],
                                        leaves + frame,
                                        node -> states.merge(firstValue + value, node));
                            } else if (copies[value] == delta) {
                                since[value] = frame;
                            }
                        },
                        frame -> {},
                        partitions.run);
                for (int value = 0; value < values.size(); value++) {
                    int source = firstValue + value;
                    if (copies[value] > 0) {
                        cover(leaves + since[value], 2 * leaves, node -> states.merge(source, node));
                    }
                }
                for (int node = 2; node < 2 * leaves; node++) {
                    states.merge(node / 2, node);
                }
                return states.results(leaves, leaves);
            }
        }
    }

    /** Numbers the distinct rows of the inputs, and returns the first row of each. */
    private int[] numberValues(KeyTable values, int[] valueOfRow) {
        KeyBatch keys = new KeyBatch(Expressions.types(function.inputs()));
        Batch all = Batch.of(partitions.size, inputs);
        int[] ids = new int[Math.min(partitions.size, partitions.run.batchRows())];
        for (int from = 0; from < partitions.size; from += ids.length) {
            partitions.run.checkCancelled();
            int count = Math.min(ids.length, partitions.size - from);
            keys.load(all.slice(from, count), Rows.range(0, inputs.size()));
            values.findOrAdd(keys, ids);
            System.arraycopy(ids, 0, valueOfRow, from, count);
        }
        int[] firstRows = partitions.newInts(values.size());
        for (int row = partitions.size - 1; row >= 0; row--) {
            firstRows[valueOfRow[row]] = row;
        }
        return firstRows;
    }

    private FlatVector oneByOne() {
        partitions.reserve(2L * Long.BYTES * frames.count);
        VectorBuilder results = new VectorBuilder(function.type().layout(), frames.count);
        for (int frame = 0; frame < frames.count; frame++) {
            try (FrameStates states = partitions.newStates(function, 1)) {
                for (int piece = 0; piece < frames.pieces; piece++) {
                    states.addRows(inputs, frames.from[piece][frame], frames.to[piece][frame], row -> 0);
                }
                FlatVector value = states.results(0, 1);
                // The results may far outgrow the rows, and a builder that grows holds two arrays at once.
                partitions.reserve(2 * BytesVector.flatBytes(value));
                partitions.append(value, results);
            }
        }
        return results.build();
    }

    /** Visits the fewest nodes whose leaves are exactly the nodes {@code from..to)}. */
    static void cover(int from, int to, IntConsumer visit) {
        for (int low = from, high = to; low < high; low = (low + 1) >> 1, high >>= 1) {
            if ((low & 1) == 1) {
                visit.accept(low);
            }
            if ((high & 1) == 1) {
                visit.accept(high - 1);
            }
        }
    }

    private static int groups(long count) {
        return (int) Math.min(count, Integer.MAX_VALUE);
    }
}
