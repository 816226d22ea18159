package dev.asterism.executor.window;

import dev.asterism.executor.accumulate.AggregateFunction;
import dev.asterism.executor.evaluate.Evaluator;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.memory.Allowance;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.executor.plan.WindowExec;
import dev.asterism.executor.sort.ValueOrder;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some whole partitions in their order, with rows numbered from 0, and the memory for computing one call over them at a
 * time. Partitions and peer groups are given as bounds: the start of each, then the end of the last.
 */
final class Partitions implements AutoCloseable {
    final int size;
    final Reservation reservation;
    final Run run;
    final int[] bounds;

    private final WindowExec node;
    private final SortedRows rows;
    private final List<DataType> types;
    private final Allowance memory;
    private final Allowance scratch;
    private int @Nullable [] peerBounds;

    Partitions(WindowExec node, SortedRows rows, Reservation reservation, Run run) {
        this.node = node;
        this.rows = rows;
        types = node.input().types();
        size = rows.size();
        this.reservation = reservation;
        this.run = run;
        memory = new Allowance(reservation);
        scratch = new Allowance(reservation);
        bounds = findBounds(node.partitionChannels(), new int[] {0, size});
    }

    int count() {
        return bounds.length - 1;
    }

    /** The bounds of the runs of rows that tie in their partition's order. */
    int[] peerBounds() {
        if (peerBounds == null) {
            peerBounds = findBounds(node.order().stream().map(SortKey::channel).toList(), bounds);
        }
        return peerBounds;
    }

    /** The one key of the order, which a range with an offset measures. */
    SortKey rangeKey() {
        return RangeSearch.keyOf(node);
    }

    DataType type(int channel) {
        return types.get(channel);
    }

    /** An expression's value for every row. */
    FlatVector evaluate(Expression expression) {
        Evaluator evaluator = Evaluators.evaluator(expression, run.evaluation());
        Layout layout = expression.type().layout();
        reserve((layout == Layout.WIDE ? 2L : 1L) * Long.BYTES * size);
        VectorBuilder values = new VectorBuilder(layout, size);
        for (int batch = 0; batch < rows.batchCount(); batch++) {
            run.checkCancelled();
            append(evaluator.evaluate(rows.batch(batch)).flatten(), values);
        }
        return values.build();
    }

    /** Appends to a builder whose slots are reserved, reserving the bytes of text. */
    void append(FlatVector piece, VectorBuilder values) {
        if (piece instanceof BytesVector bytes) {
            reserve((bytes.offsets()[piece.size()] - bytes.offsets()[0]) * 3L / 2);
        }
        values.appendAll(piece);
    }

    /** For every row, the value at the position that {@code sources} gives it. */
    FlatVector gather(FlatVector values, int[] sources) {
        long bytes = (values.layout() == Layout.WIDE ? 2L : 1L) * Long.BYTES * size;
        if (values instanceof BytesVector text) {
            for (int row = 0; row < size; row++) {
                bytes += text.length(sources[row]);
            }
        }
        reserve(bytes);
        return values.gather(sources, size);
    }

    /** An array that is reserved until the call is computed. */
    int[] newInts(int length) {
        reserve((long) Integer.BYTES * length);
        return new int[length];
    }

    /** Reserves memory until the call is computed. */
    void reserve(long bytes) {
        scratch.grow(bytes);
    }

    /** States for the call, whose results are reserved until it is computed. */
    FrameStates newStates(AggregateFunction function, int groups) {
        return new FrameStates(function, groups, scratch, reservation, run);
    }

    void releaseScratch() {
        scratch.close();
    }

    @Override
    public void close() {
        scratch.close();
        memory.close();
    }

    /** The coarser bounds, and every row that differs from the one before in one of the channels. */
    private int[] findBounds(List<Integer> channels, int[] coarser) {
        long[] marks = Bitmaps.allocate(size + 1);
        for (int bound : coarser) {
            Bitmaps.set(marks, bound);
        }
        for (int channel : channels) {
            for (int batch = 0; batch < rows.batchCount(); batch++) {
                run.checkCancelled();
                int from = batch * run.batchRows();
                if (from > 0 && !rows.notDistinct(channel, from - 1, from)) {
                    Bitmaps.set(marks, from);
                }
                markChanges(type(channel), rows.batch(batch).flatColumn(channel), from, marks);
            }
        }
        memory.grow((long) Integer.BYTES * Bitmaps.count(marks));
        int[] found = new int[Bitmaps.count(marks)];
        int next = 0;
        for (int word = 0; word < marks.length; word++) {
            for (long bits = marks[word]; bits != 0; bits &= bits - 1) {
                found[next++] = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
        }
        return found;
    }

    private static void markChanges(DataType type, FlatVector values, int from, long[] marks) {
        if (values instanceof LongVector longs && !longs.mayHaveNulls()) {
            long[] numbers = longs.values();
            for (int i = 1; i < longs.size(); i++) {
                marks[(from + i) >>> 6] |= (numbers[i] == numbers[i - 1] ? 0L : 1L) << (from + i);
            }
            return;
        }
        for (int i = 1; i < values.size(); i++) {
            if (!ValueOrder.notDistinct(type, values, i, values, i - 1)) {
                Bitmaps.set(marks, from + i);
            }
        }
    }
}
