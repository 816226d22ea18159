package dev.asterism.executor.accumulate;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A percentile of 64-bit values whose fraction is the same for every row. It keeps each group's values as words that order
 * as they do, and selects the few that it needs.
 */
final class SelectedPercentile extends Accumulator {
    /** Threads share out the groups of a result that has this many batches' worth of values. */
    private static final int PARALLEL_BATCHES = 8;

    private final Percentile percentile;
    private final boolean doubles;
    private final boolean descending;
    private final Layout layout;
    private final Run run;
    private final WordArrays arrays = new WordArrays(memory);
    private long[][] words = {};
    private int[] sizes = {};

    /** One row; null until a value has come. */
    private @Nullable FlatVector fraction;

    SelectedPercentile(Reservation reservation, AggregateFunction function, Percentile percentile, Run run) {
        super(reservation, Long.BYTES + Integer.BYTES, 1);
        this.percentile = percentile;
        this.run = run;
        doubles = function.inputs().get(0).type().layout() == Layout.DOUBLE;
        descending = function.order().get(0).descending();
        layout = function.type().layout();
    }

    /** Whether it can compute the percentile of these inputs: a value, then a fraction. */
    static boolean suits(List<Expression> inputs) {
        Layout values = inputs.get(0).type().layout();
        Expression fraction = inputs.get(1);
        return (values == Layout.LONG || values == Layout.DOUBLE)
                && Expressions.channels(fraction).isEmpty()
                && !Evaluators.isVolatile(fraction);
    }

    @Override
    void resize(int groups) {
        int before = words.length;
        words = Arrays.copyOf(words, groups);
        Arrays.fill(words, before, groups, WordArrays.EMPTY);
        sizes = Arrays.copyOf(sizes, groups);
    }

    @Override
    void accept(int[] groups, Vector[] inputs, int count) {
        if (fraction == null && count > 0) {
            fraction = inputs[1].gather(new int[1], 1).flatten();
        }
        FlatVector input = inputs[0].flatten();
        if (input instanceof DoubleVector vector) {
            double[] values = vector.values();
            for (int row = 0; row < count; row++) {
                append(groups[row], reorder(Double.doubleToLongBits(values[row])));
            }
        } else {
            long[] values = ((LongVector) input).values();
            for (int row = 0; row < count; row++) {
                append(groups[row], values[row]);
            }
        }
    }

    private void append(int group, long word) {
        int size = sizes[group];
        if (size == words[group].length) {
            enlarge(group, 2L * size + 2);
        }
        words[group][size] = word;
        sizes[group] = size + 1;
    }

    private void enlarge(int group, long length) {
        long[] larger = arrays.allocate(length);
        System.arraycopy(words[group], 0, larger, 0, sizes[group]);
        arrays.free(words[group]);
        words[group] = larger;
    }

    @Override
    public void merge(Accumulator other, int[] sources, int[] targets, int count) {
        SelectedPercentile that = (SelectedPercentile) other;
        fraction = fraction == null ? that.fraction : fraction;
        for (int i = 0; i < count; i++) {
            int target = targets[i];
            int added = that.sizes[sources[i]];
            long total = (long) sizes[target] + added;
            if (total > words[target].length) {
                enlarge(target, Math.max(total, words[target].length * 3L / 2));
            }
            System.arraycopy(that.words[sources[i]], 0, words[target], sizes[target], added);
            sizes[target] += added;
        }
    }

    @Override
    public FlatVector result(int from, int count) {
        long total = 0;
        for (int group = from; group < from + count; group++) {
            total += sizes[group];
        }
        int jobs = total < (long) PARALLEL_BATCHES * run.batchRows() ? 1 : Math.min(count, 16 * run.threads());
        if (jobs == 1) {
            return select(from, from + count);
        }
        FlatVector[] parts = new FlatVector[jobs];
        run.parallel(jobs, job -> parts[job] = select(from + count * job / jobs, from + count * (job + 1) / jobs));
        VectorBuilder out = new VectorBuilder(layout, count);
        Arrays.stream(parts).forEach(out::appendAll);
        return out.build();
    }

    private FlatVector select(int from, int to) {
        VectorBuilder out = new VectorBuilder(layout, to - from);
        for (int group = from; group < to; group++) {
            int size = sizes[group];
            if (size == 0 || fraction == null) {
                out.appendNull();
                continue;
            }
            Quickselect ranks = new Quickselect(words[group], size);
            percentile.append(
                    new Percentile.Cell(fraction, 0),
                    size,
                    position -> cellOf(ranks.at((int) (descending ? size - 1 - position : position))),
                    out);
        }
        return out.build();
    }

    private Percentile.Cell cellOf(long word) {
        return new Percentile.Cell(
                doubles
                        ? new DoubleVector(new double[] {Double.longBitsToDouble(reorder(word))}, 1, null)
                        : LongVector.of(word),
                0);
    }

    /** Turns the bits of a double into a word that orders as it does, and back. It keeps the sign of a zero. */
    private static long reorder(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }
}
