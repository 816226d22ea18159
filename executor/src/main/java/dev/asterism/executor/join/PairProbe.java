package dev.asterism.executor.join;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.evaluate.Selector;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.pipeline.Operator;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import org.jspecify.annotations.Nullable;

/** Walks every pair of a probe row and a candidate, a bounded number at a time, however many matches a row has. */
final class PairProbe implements Operator {
    private final Operator input;
    private final BuildRows build;
    private final CandidateIndex.Walk candidates;
    private final @Nullable Selector residual;
    private final @Nullable BuildMatches buildMatches;
    private final boolean padded;
    private final boolean returnsPairs;
    private final int[] probeRows;
    private final int[] buildRows;
    private final int[] passed;

    private Batch probe = Batch.empty();
    /** For each probe row, the next build row to pair it with. */
    private int[] cursors = {};
    /** The first probe row with pairs still to come. */
    private int nextRow;
    /** The last probe row that found a match. */
    private int lastMatched;

    private boolean inputEnded;
    private @Nullable BatchReader leftovers;

    PairProbe(Operator input, JoinTable table, @Nullable Expression residual, @Nullable BuildMatches matches, Run run) {
        this.input = input;
        this.residual = residual == null ? null : Evaluators.selector(residual, run.evaluation());
        build = table.rows();
        candidates = table.candidates().newWalk();
        buildMatches = matches;
        padded = table.padsProbeRows();
        returnsPairs = table.returnsPairs();
        probeRows = new int[table.batchRows()];
        buildRows = new int[table.batchRows()];
        passed = new int[residual == null ? 0 : table.batchRows()];
    }

    @Override
    public void start(int morsel) {
        inputEnded = false;
        input.start(morsel);
    }

    @Override
    public @Nullable Batch next() {
        if (nextRow == probe.rowCount() && !inputEnded) {
            Batch batch = input.next();
            if (batch == null) {
                inputEnded = true;
                leftovers = buildMatches == null ? null : buildMatches.endMorsel();
            } else if (batch.rowCount() == 0) {
                return batch;
            } else {
                probe = batch;
                cursors = candidates.first(batch);
                nextRow = 0;
                lastMatched = -1;
            }
        }
        if (inputEnded) {
            return leftovers == null ? null : leftovers.next();
        }
        int firstRow = nextRow;
        int count = keepPassing(nextPairs());
        if (buildMatches != null) {
            buildMatches.mark(buildRows, count);
        }
        if (!returnsPairs) {
            return Batch.empty();
        }
        return padded ? withPadding(firstRow, count) : pairs(probeRows, buildRows, count);
    }

    /** Fills the arrays with candidates. A row with none still takes room, since it may come back padded. */
    private int nextPairs() {
        int count = 0;
        int room = probeRows.length;
        while (nextRow < cursors.length && room > 0) {
            int match = cursors[nextRow];
            if (match == JoinIndex.NONE) {
                room -= padded ? 1 : 0;
            }
            for (; match != JoinIndex.NONE && room > 0; room--) {
                probeRows[count] = nextRow;
                buildRows[count++] = match;
                match = candidates.next(nextRow, match);
            }
            if (match == JoinIndex.NONE) {
                nextRow++;
            } else {
                cursors[nextRow] = match;
            }
        }
        return count;
    }

    private int keepPassing(int count) {
        if (residual == null || count == 0) {
            return count;
        }
        int kept = residual.select(pairs(probeRows, buildRows, count), passed);
        for (int i = 0; i < kept; i++) {
            probeRows[i] = probeRows[passed[i]];
            buildRows[i] = buildRows[passed[i]];
        }
        return kept;
    }

    /** The pairs, and in their places the probe rows from {@code firstRow} that ended with no match. */
    private Batch withPadding(int firstRow, int count) {
        int[] left = new int[count + nextRow - firstRow];
        int[] right = new int[left.length];
        int size = 0;
        int pair = 0;
        for (int row = firstRow; row <= nextRow; row++) {
            for (; pair < count && probeRows[pair] == row; pair++) {
                lastMatched = row;
                left[size] = row;
                right[size++] = buildRows[pair];
            }
            if (row < nextRow && lastMatched != row) {
                left[size] = row;
                right[size++] = build.rowCount();
            }
        }
        return pairs(left, right, size);
    }

    private Batch pairs(int[] left, int[] right, int count) {
        return probe.select(left, count).beside(build.select(right, count));
    }
}
