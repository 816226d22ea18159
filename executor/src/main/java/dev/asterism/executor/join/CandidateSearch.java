package dev.asterism.executor.join;

import dev.asterism.executor.evaluate.Evaluator;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Rows;
import java.util.function.IntBinaryOperator;

/**
 * Tests each probe row's candidates until one settles it. Every step takes a few candidates from each open row, so that
 * the work of a step is bounded and a long chain is seldom walked to its end.
 */
final class CandidateSearch {
    // What is known of a probe row, from weakest to strongest.
    static final byte FALSE = 0;
    static final byte UNKNOWN = 1;
    static final byte TRUE = 2;

    private final IntBinaryOperator next;
    private final int[] cursors;
    private final Evaluator condition;
    private final byte goal;
    private final int[] open;
    private int openCount;

    /**
     * Starts a search.
     *
     * @param next gives the candidate that follows, for a probe row and a candidate of it
     * @param cursors each probe row's first candidate
     * @param goal the verdict that ends a row's search
     */
    CandidateSearch(IntBinaryOperator next, int[] cursors, Evaluator condition, byte goal) {
        this.next = next;
        this.cursors = cursors;
        this.condition = condition;
        this.goal = goal;
        open = Rows.range(0, cursors.length);
        openCount = cursors.length;
    }

    /** Raises the verdicts by one batch of pairs. False when nothing was left to test. */
    boolean step(Batch probe, BuildRows build, byte[] verdicts, int batchRows) {
        int kept = 0;
        for (int i = 0; i < openCount; i++) {
            int row = open[i];
            open[kept] = row;
            kept += cursors[row] != JoinIndex.NONE && verdicts[row] < goal ? 1 : 0;
        }
        openCount = kept;
        if (openCount == 0) {
            return false;
        }
        int perRow = Math.max(1, Math.min(build.rowCount(), batchRows / openCount));
        int[] probeRows = new int[perRow * openCount];
        int[] buildRows = new int[probeRows.length];
        int count = 0;
        for (int i = 0; i < openCount; i++) {
            int row = open[i];
            for (int taken = 0; taken < perRow && cursors[row] != JoinIndex.NONE; taken++) {
                probeRows[count] = row;
                buildRows[count++] = cursors[row];
                cursors[row] = next.applyAsInt(row, cursors[row]);
            }
        }
        Batch pairs = probe.select(probeRows, count).beside(build.select(buildRows, count));
        LongVector results = (LongVector) condition.evaluate(pairs).flatten();
        for (int i = 0; i < count; i++) {
            int verdict = results.isNull(i) ? UNKNOWN : (int) results.values()[i] * TRUE;
            verdicts[probeRows[i]] = (byte) Math.max(verdicts[probeRows[i]], verdict);
        }
        return true;
    }
}
