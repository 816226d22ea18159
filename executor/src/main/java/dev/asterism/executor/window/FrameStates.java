package dev.asterism.executor.window;

import dev.asterism.executor.accumulate.Accumulator;
import dev.asterism.executor.accumulate.AggregateFunction;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** An accumulator whose groups stand for rows, runs of rows and frames. Merges are queued, and done in their order. */
final class FrameStates implements AutoCloseable {
    private static final int MAX_QUEUED = 2048;

    private final Accumulator states;
    private final Partitions partitions;
    private final int[] sources;
    private final int[] targets;
    private int queued;

    FrameStates(AggregateFunction function, int groups, Partitions partitions) {
        this.partitions = partitions;
        states = function.newAccumulator(partitions.reservation, partitions.run);
        states.ensureGroups(groups);
        sources = new int[Math.min(MAX_QUEUED, groups)];
        targets = new int[sources.length];
    }

    /** Adds each of the rows {@code from..to)} to a group. */
    void addRows(List<FlatVector> inputs, int from, int to, IntUnaryOperator groupOfRow) {
        for (int start = from; start < to; start += partitions.run.batchRows()) {
            partitions.run.checkCancelled();
            int[] rows = Rows.range(start, Math.min(partitions.run.batchRows(), to - start));
            int[] groups = new int[rows.length];
            Arrays.setAll(groups, i -> groupOfRow.applyAsInt(rows[i]));
            Vector[] piece = new Vector[inputs.size()];
            Arrays.setAll(piece, i -> inputs.get(i).gather(rows, rows.length));
            states.add(groups, piece, rows.length);
        }
    }

    void merge(int source, int target) {
        sources[queued] = source;
        targets[queued++] = target;
        if (queued == sources.length) {
            flush();
        }
    }

    /** The aggregate's value for consecutive groups. */
    FlatVector results(int from, int count) {
        flush();
        partitions.reserve(2L * Long.BYTES * count);
        return states.result(from, count);
    }

    @Override
    public void close() {
        states.close();
    }

    private void flush() {
        partitions.run.checkCancelled();
        if (queued > 0) {
            states.merge(states, sources, targets, queued);
            queued = 0;
        }
    }
}
