package dev.asterism.executor.window;

import dev.asterism.executor.accumulate.Accumulator;
import dev.asterism.executor.accumulate.AggregateFunction;
import dev.asterism.executor.memory.Allowance;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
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
    private final Allowance resultMemory;
    private final Run run;
    private final int[] sources;
    private final int[] targets;
    private int queued;

    FrameStates(AggregateFunction function, int groups, Allowance resultMemory, Reservation memory, Run run) {
        this.resultMemory = resultMemory;
        this.run = run;
        states = function.newAccumulator(memory, run);
        states.ensureGroups(groups);
        sources = new int[Math.min(MAX_QUEUED, groups)];
        targets = new int[sources.length];
    }

    /** Adds each of the rows {@code from..to)} to a group. */
    void addRows(List<FlatVector> inputs, int from, int to, IntUnaryOperator groupOfRow) {
        for (int start = from; start < to; start += run.batchRows()) {
            run.checkCancelled();
            int[] rows = Rows.range(start, Math.min(run.batchRows(), to - start));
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

    /** Gives each inner node of a tree the state of its leaves, which start at the given group. */
    void mergeUpwards(int leaves) {
        for (int node = 2 * leaves - 1; node > 1; node--) {
            merge(node, node / 2);
        }
    }

    /** Adds a state of another accumulator of the same aggregate, at once. */
    void mergeFrom(FrameStates other, int source, int target) {
        other.flush();
        states.merge(other.states, new int[] {source}, new int[] {target}, 1);
    }

    /** The aggregate's value for consecutive groups. */
    FlatVector results(int from, int count) {
        flush();
        resultMemory.grow(2L * Long.BYTES * count);
        return states.result(from, count);
    }

    @Override
    public void close() {
        states.close();
    }

    private void flush() {
        run.checkCancelled();
        if (queued > 0) {
            states.merge(states, sources, targets, queued);
            queued = 0;
        }
    }
}
