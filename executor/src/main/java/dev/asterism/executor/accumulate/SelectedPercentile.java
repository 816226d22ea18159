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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A percentile of 64-bit values whose fraction is the same for every row. It keeps each group's values as words that order
 * as they do, and selects the few that it needs.
 */
final class SelectedPercentile extends Accumulator {
    /** Threads share out the groups of a result that has this many batches' worth of values. */
    private static final int PARALLEL_BATCHES = 8;

    /** A group's first page grows to this size, and then others follow it. */
    private static final int PAGE_WORDS = 1 << 12;

    private final Percentile percentile;
    private final boolean doubles;
    private final boolean descending;
    private final Layout layout;
    private final Run run;
    private final WordArrays arrays = new WordArrays(memory);

    /** For each group, the page that is filling, and how many words that has. */
    private long[][] words = {};

    private int[] sizes = {};

    /** The earlier pages of the groups that have any. Nothing changes a page, so accumulators may share it. */
    private final Map<Integer, List<LongVector>> fullPages = new HashMap<>();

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
        if (sizes[group] == words[group].length) {
            makeRoom(group);
        }
        words[group][sizes[group]++] = word;
    }

    private void makeRoom(int group) {
        int size = sizes[group];
        if (size < PAGE_WORDS) {
            words[group] = arrays.enlarge(words[group], size, Math.max(2, 2 * size));
        } else {
            addPage(group, LongVector.of(words[group]));
            words[group] = arrays.allocate(PAGE_WORDS);
            sizes[group] = 0;
        }
    }

    private void addPage(int group, LongVector page) {
        List<LongVector> pages = fullPages.computeIfAbsent(group, first -> new ArrayList<>());
        WordArrays.checkLength((pages.size() + 2L) * PAGE_WORDS);
        pages.add(page);
    }

    private List<LongVector> fullPagesOf(int group) {
        return fullPages.isEmpty() ? List.of() : fullPages.getOrDefault(group, List.of());
    }

    private int countOf(int group) {
        return fullPagesOf(group).size() * PAGE_WORDS + sizes[group];
    }

    @Override
    public void merge(Accumulator other, int[] sources, int[] targets, int count) {
        SelectedPercentile that = (SelectedPercentile) other;
        fraction = fraction == null ? that.fraction : fraction;
        for (int i = 0; i < count; i++) {
            for (LongVector page : that.fullPagesOf(sources[i])) {
                arrays.adopt(page.values());
                addPage(targets[i], page);
            }
            long[] last = that.words[sources[i]];
            for (int word = 0; word < that.sizes[sources[i]]; word++) {
                append(targets[i], last[word]);
            }
        }
    }

    @Override
    public FlatVector result(int from, int count) {
        long total = 0;
        for (int group = from; group < from + count; group++) {
            total += countOf(group);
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
            int count = countOf(group);
            if (count == 0) {
                out.appendNull();
            } else if (count == sizes[group]) {
                append(new Quickselect(words[group], count)::at, count, out);
            } else {
                List<LongVector> pages = new ArrayList<>(fullPagesOf(group));
                if (sizes[group] > 0) {
                    pages.add(new LongVector(words[group], sizes[group], null));
                }
                try (BandSelect ranks = new BandSelect(pages, count, arrays, run)) {
                    append(ranks::at, count, out);
                }
            }
        }
        return out.build();
    }

    private void append(IntToLongFunction wordAt, int count, VectorBuilder out) {
        percentile.append(
                new Percentile.Cell(Objects.requireNonNull(fraction), 0),
                count,
                position -> cellOf(wordAt.applyAsLong((int) (descending ? count - 1 - position : position))),
                out);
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
