package dev.asterism.executor.join;

import dev.asterism.executor.evaluate.Evaluator;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.pipeline.Operator;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.LongVector;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** The joins that only ask whether a probe row has a match: semi, anti and the two that mark. */
final class ExistenceProbe implements Operator {
    private final Operator input;
    private final JoinTable table;
    private final CandidateIndex.Walk candidates;
    private final @Nullable Evaluator residual;
    private final @Nullable UnknownMatches unknownMatches;
    private final Run run;
    private final ArrayDeque<CandidateSearch> searches = new ArrayDeque<>();
    private Batch probe = Batch.empty();
    private byte[] verdicts = {};

    ExistenceProbe(
            Operator input, JoinTable table, @Nullable Expression residual, @Nullable UnknownMatches unknown, Run run) {
        this.input = input;
        this.table = table;
        this.residual = residual == null ? null : Evaluators.evaluator(residual, run.evaluation());
        this.run = run;
        candidates = table.candidates().newWalk();
        unknownMatches = unknown;
    }

    @Override
    public void start(int morsel) {
        input.start(morsel);
    }

    @Override
    public @Nullable Batch next() {
        if (searches.isEmpty()) {
            Batch batch = input.next();
            if (batch == null || batch.rowCount() == 0) {
                return batch;
            }
            begin(batch);
        }
        while (!searches.isEmpty()) {
            if (searches.element().step(probe, table.rows(), verdicts, table.batchRows())) {
                return Batch.empty();
            }
            searches.remove();
        }
        return table.kind() == JoinKind.SEMI || table.kind() == JoinKind.ANTI ? filtered() : marked();
    }

    private void begin(Batch batch) {
        probe = batch;
        verdicts = new byte[batch.rowCount()];
        int[] matches = candidates.first(batch);
        if (residual == null) {
            for (int row = 0; row < matches.length; row++) {
                verdicts[row] = (byte) ((~matches[row] >>> 31) * CandidateSearch.TRUE);
            }
        } else {
            searches.add(new CandidateSearch(candidates::next, matches, residual, CandidateSearch.TRUE));
        }
        if (unknownMatches != null) {
            unknownMatches.addSearches(batch, run.evaluation(), searches);
        }
    }

    private Batch filtered() {
        int flip = table.kind() == JoinKind.ANTI ? 1 : 0;
        int[] rows = new int[verdicts.length];
        int kept = 0;
        for (int row = 0; row < rows.length; row++) {
            rows[kept] = row;
            kept += (verdicts[row] / CandidateSearch.TRUE) ^ flip;
        }
        return kept == rows.length ? probe : probe.select(rows, kept);
    }

    private Batch marked() {
        long[] marks = new long[verdicts.length];
        long[] nulls = null;
        for (int row = 0; row < marks.length; row++) {
            marks[row] = verdicts[row] / CandidateSearch.TRUE;
            if (verdicts[row] == CandidateSearch.UNKNOWN && unknownMatches != null) {
                nulls = nulls == null ? Bitmaps.allocate(marks.length) : nulls;
                Bitmaps.set(nulls, row);
            }
        }
        return probe.beside(Batch.of(marks.length, new LongVector(marks, marks.length, nulls)));
    }
}
