package dev.asterism.executor.sort;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Cutoff;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.Sink;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.executor.plan.TopNExec;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.LongVector;
import java.util.function.IntUnaryOperator;

/**
 * One thread's rows that may be among the first of an order. Whenever it has gathered enough more than are wanted it
 * keeps the best, and offers the last of those as the {@link Cutoff} for all threads.
 */
final class Candidates implements Sink {
    /** An arrival is the place of the row's morsel, above a count of the morsel's candidates. */
    private static final int PLACE_SHIFT = 36;

    private final CandidateColumns columns;
    private final long wanted;
    private final Cutoff cutoff;
    private final IntUnaryOperator places;
    private final Reservation memory;
    private final Run run;
    private final Challengers ofInput;
    private final Challengers ofOwnRows;
    private final LateRows lateRows;
    private RowBuffer rows;
    private int lastPlace = -1;
    private long nextArrival;

    /** The places are those of the morsels in the input's own order. */
    Candidates(
            TopNExec node,
            CandidateColumns columns,
            long wanted,
            Cutoff cutoff,
            IntUnaryOperator places,
            Reservation memory,
            Run run) {
        this.columns = columns;
        this.wanted = wanted;
        this.cutoff = cutoff;
        this.places = places;
        this.memory = memory;
        this.run = run;
        ofInput = new Challengers(node.types(), node.keys());
        ofOwnRows = new Challengers(
                columns.types, columns.order.subList(0, node.keys().size()));
        lateRows = new LateRows(memory);
        rows = new RowBuffer(columns.types, memory);
    }

    RowBuffer rows() {
        return rows;
    }

    LateRows lateRows() {
        return lateRows;
    }

    @Override
    public void add(Batch batch, int morsel) {
        int place = places.applyAsInt(morsel);
        Cutoff.Row last = cutoff.row();
        Batch admitted = last == null ? batch : ofInput.of(batch, place, last);
        int count = admitted.rowCount();
        if (count == 0) {
            return;
        }
        if (place != lastPlace) {
            lastPlace = place;
            nextArrival = (long) place << PLACE_SHIFT;
        }
        if (columns.late.length > 0) {
            lateRows.add(nextArrival, admitted.project(columns.late));
        }
        long[] arrivals = new long[count];
        for (int row = 0; row < count; row++) {
            arrivals[row] = nextArrival++;
        }
        rows.append(admitted.project(columns.copied).beside(Batch.of(count, LongVector.of(arrivals))));
        // Few rows are soon sorted, and a tight cutoff spares whole blocks.
        long spare = wanted <= run.batchRows() / 8 ? wanted / 4 : wanted;
        if (rows.size() - wanted > spare) {
            keepBest((int) wanted);
        }
    }

    private void keepBest(int count) {
        int[] ids = rows.ids();
        try (RowSorter sorter = new RowSorter(rows, columns.order, ids, memory, run)) {
            sorter.sort(0, ids.length);
        }
        RowBuffer best = new RowBuffer(columns.types, memory);
        for (int from = 0; from < count; from += run.batchRows()) {
            best.append(rows.lazyRows(ids, from, Math.min(run.batchRows(), count - from)));
        }
        if (columns.late.length > 0) {
            lateRows.keepOnly((LongVector) rows.lazyRows(ids, 0, count).flatColumn(columns.arrivalColumn()));
        }
        offer(rows.lazyRows(ids, count - 1, 1));
        rows.close();
        rows = best;
    }

    private void offer(Batch last) {
        int place = (int) (((LongVector) last.flatColumn(columns.arrivalColumn())).values()[0] >>> PLACE_SHIFT);
        Batch keys =
                last.project(columns.order.stream().mapToInt(SortKey::channel).toArray());
        cutoff.tighten(
                new Cutoff.Row(keys.compact(), place),
                present -> ofOwnRows.of(last, place, present).rowCount() > 0);
    }
}
