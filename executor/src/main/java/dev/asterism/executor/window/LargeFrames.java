package dev.asterism.executor.window;

import dev.asterism.executor.accumulate.AggregateFunction;
import dev.asterism.executor.aggregate.LargeGroup;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.memory.Allowance;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.ValuesExec;
import dev.asterism.executor.plan.WindowCall;
import dev.asterism.executor.plan.WindowExec;
import dev.asterism.executor.sort.RowBuffer;
import dev.asterism.executor.spill.RowStore;
import dev.asterism.executor.stream.Projection;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An aggregate over the frames of a {@link LargePartition}, for a stretch of rows at a time.
 *
 * <p>A state of bounded size serves any frame. A tree in memory has a state for each chunk of the rows. The edges of a
 * stretch's frames cut the rows into segments, whose states come from that tree and from the few chunks with a cut in
 * them; and each frame is put together from a tree over the segments.
 *
 * <p>An aggregate that needs the rows themselves is computed in memory over those that a stretch's frames cover, unless
 * the frame is the whole partition.
 */
final class LargeFrames {
    /** The edges of a frame of three pieces, and their sorted copy. */
    private static final int BYTES_PER_FRAME = 12 * Long.BYTES;

    /** Its inputs are the columns of {@link #inputs}. */
    private final AggregateFunction function;

    private final RowStore inputs;
    private final FrameCursor cursor;
    private final LargePartition partition;
    private final Reservation memory;
    private final Run run;

    /** The frames of the current stretch: piece by piece, then row by row. */
    private long[][] from = {};

    private long[][] to = {};

    private LargeFrames(
            AggregateFunction function,
            RowStore inputs,
            FrameCursor cursor,
            LargePartition partition,
            Reservation memory) {
        this.function = function;
        this.inputs = inputs;
        this.cursor = cursor;
        this.partition = partition;
        this.memory = memory;
        run = partition.run;
    }

    static void aggregate(WindowCall call, FrameRule rule, LargePartition partition, StoredColumn out) {
        Run run = partition.run;
        AggregateFunction function = FramedAggregate.functionOf(call.call());
        try (Reservation memory = run.reserve(WindowCalls.OWNER)) {
            if (isWholePartition(call, partition.node)) {
                FlatVector value = LargeGroup.value(function, partition.rows, memory, run);
                partition.forEachRow(row -> out.next().append(value, 0));
                return;
            }
            try (RowStore inputs = new RowStore(run.tempFile())
                    .fill(Projection.open(function.inputs(), partition.rows.scan(), run), run)) {
                LargeFrames frames = new LargeFrames(
                        overColumns(function), inputs, new FrameCursor(rule, partition), partition, memory);
                if (function.distinct() || function.keepsRows()) {
                    frames.fromRows(out);
                } else {
                    frames.fromStates(out);
                }
            }
        }
    }

    /** The same aggregate over rows that are its inputs. */
    private static AggregateFunction overColumns(AggregateFunction function) {
        List<Expression> columns = new ArrayList<>();
        function.inputs().forEach(input -> columns.add(new Expression.Column(columns.size(), input.type())));
        return new AggregateFunction(function.name(), columns, function.order(), function.distinct(), function.type());
    }

    private static boolean isWholePartition(WindowCall call, WindowExec node) {
        boolean allArePeers = node.order().isEmpty() && call.unit() != WindowCall.Unit.ROWS;
        Predicate<WindowCall.Bound> isOutermost = bound -> switch (bound.kind()) {
            case UNBOUNDED_PRECEDING, UNBOUNDED_FOLLOWING -> true;
            case CURRENT_ROW -> allArePeers;
            case PRECEDING, FOLLOWING -> false;
        };
        return call.exclusion() == WindowCall.Exclusion.NO_OTHERS
                && isOutermost.test(call.start())
                && isOutermost.test(call.end());
    }

    private void readFrames(long first, int count, Allowance scratch) {
        run.checkCancelled();
        scratch.grow((long) BYTES_PER_FRAME * count);
        from = new long[cursor.pieces][count];
        to = new long[cursor.pieces][count];
        for (int row = 0; row < count; row++) {
            cursor.moveTo(first + row);
            for (int piece = 0; piece < cursor.pieces; piece++) {
                from[piece][row] = cursor.from[piece];
                to[piece][row] = cursor.to[piece];
            }
        }
    }

    private void fromStates(StoredColumn out) {
        int leaves = inputs.chunkCount();
        try (Allowance scratch = new Allowance(memory);
                FrameStates chunks = new FrameStates(function, 2 * leaves, scratch, memory, run)) {
            for (int chunk = 0; chunk < leaves; chunk++) {
                int leaf = leaves + chunk;
                Batch rows = inputs.read(chunk);
                chunks.addRows(columns(rows), 0, rows.rowCount(), row -> leaf);
            }
            chunks.mergeUpwards(leaves);
            for (int chunk = 0; chunk < leaves; chunk++) {
                int count = (int) (inputs.firstRow(chunk + 1) - inputs.firstRow(chunk));
                readFrames(inputs.firstRow(chunk), count, scratch);
                out.appendAll(stretchFromStates(chunks, count, scratch));
                scratch.close();
            }
        }
    }

    private FlatVector stretchFromStates(FrameStates chunks, int count, Allowance scratch) {
        long[] cuts = cuts();
        int leaves = cuts.length;
        try (FrameStates states = new FrameStates(function, 2 * leaves + count, scratch, memory, run)) {
            fillSegments(cuts, chunks, states);
            states.mergeUpwards(leaves);
            for (int row = 0; row < count; row++) {
                int target = 2 * leaves + row;
                for (int piece = 0; piece < from.length; piece++) {
                    FramedAggregate.cover(
                            leaves + segmentOf(from[piece][row], cuts),
                            leaves + segmentOf(to[piece][row], cuts),
                            node -> states.merge(node, target));
                }
            }
            return states.results(2 * leaves, count);
        }
    }

    /** Every edge of the stretch's frames, once and rising. */
    private long[] cuts() {
        long[] edges = Stream.concat(Arrays.stream(from), Arrays.stream(to))
                .flatMapToLong(Arrays::stream)
                .toArray();
        Arrays.sort(edges);
        int count = 1;
        for (long edge : edges) {
            if (edge != edges[count - 1]) {
                edges[count++] = edge;
            }
        }
        return Arrays.copyOf(edges, count);
    }

    /** Gives each segment, from one cut to the next, its state in its leaf. */
    private void fillSegments(long[] cuts, FrameStates chunks, FrameStates states) {
        int leaves = cuts.length;
        long end = cuts[leaves - 1];
        for (long position = cuts[0]; position < end; ) {
            int segment = segmentOf(position, cuts);
            int chunk = inputs.chunkOf(position);
            long first = inputs.firstRow(chunk);
            int endChunk =
                    cuts[segment + 1] == partition.size ? inputs.chunkCount() : inputs.chunkOf(cuts[segment + 1]);
            if (position == first && endChunk > chunk) {
                FramedAggregate.cover(
                        inputs.chunkCount() + chunk,
                        inputs.chunkCount() + endChunk,
                        node -> states.mergeFrom(chunks, node, leaves + segment));
                position = inputs.firstRow(endChunk);
            } else {
                long next = Math.min(end, inputs.firstRow(chunk + 1));
                states.addRows(
                        columns(inputs.read(chunk)),
                        (int) (position - first),
                        (int) (next - first),
                        row -> leaves + segmentOf(first + row, cuts));
                position = next;
            }
        }
    }

    /** The last cut that is not after a position. */
    private static int segmentOf(long position, long[] cuts) {
        int found = Arrays.binarySearch(cuts, position);
        return found >= 0 ? found : -found - 2;
    }

    private static List<FlatVector> columns(Batch rows) {
        return IntStream.range(0, rows.columnCount()).mapToObj(rows::flatColumn).toList();
    }

    /** A stretch is as long as a frame is wide, so that each row is read only a few times. */
    private void fromRows(StoredColumn out) {
        long width = 0;
        for (long first = 0; first < partition.size; ) {
            int count = (int) Math.min(partition.size - first, Math.max(run.batchRows(), width));
            try (Allowance scratch = new Allowance(memory)) {
                readFrames(first, count, scratch);
                stretchFromRows(count, scratch, out);
            }
            width = to[to.length - 1][count - 1] - from[0][count - 1];
            first += count;
        }
    }

    private void stretchFromRows(int count, Allowance scratch, StoredColumn out) {
        long[] cuts = cuts();
        // Frames in memory go with rows, so there must be as many rows as frames.
        long first = Math.min(cuts[0], partition.size - count);
        long end = Math.max(cuts[cuts.length - 1], first + count);
        List<DataType> types = Expressions.types(function.inputs());
        try (RowBuffer rows = new RowBuffer(types, memory)) {
            inputs.forEach(first, end, rows::append);
            scratch.grow((long) Integer.BYTES * rows.size());
            WindowExec unordered = new WindowExec(new ValuesExec(types, List.of()), List.of(), List.of(), List.of());
            SortedRows covered = new SortedRows(rows, rows.ids(), 0, rows.size(), run.batchRows());
            try (Partitions held = new Partitions(unordered, covered, memory, run)) {
                Frames frames = new Frames(relative(from, first, held), relative(to, first, held), held);
                FlatVector byFrame = FramedAggregate.byFrame(function, frames, held);
                for (int row = 0; row < count; row++) {
                    out.next().append(byFrame, frames.frameOfRow[row]);
                }
            }
        }
    }

    /** The stretch's edges as positions among the rows in memory. Any further rows repeat the last frame. */
    private static int[][] relative(long[][] edges, long first, Partitions held) {
        int[][] positions = new int[edges.length][];
        for (int piece = 0; piece < edges.length; piece++) {
            long[] absolute = edges[piece];
            positions[piece] = held.newInts(held.size);
            Arrays.setAll(positions[piece], row -> (int) (absolute[Math.min(row, absolute.length - 1)] - first));
        }
        return positions;
    }
}
