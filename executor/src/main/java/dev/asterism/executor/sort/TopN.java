package dev.asterism.executor.sort;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.BatchesFactory;
import dev.asterism.executor.pipeline.Cutoff;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.SlicesFactory;
import dev.asterism.executor.plan.TopNExec;
import dev.asterism.executor.spill.Retry;
import dev.asterism.executor.stream.LimitReader;
import dev.asterism.executor.stream.RowRange;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.LongVector;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * Runs a {@link TopNExec}: each thread keeps its {@link Candidates}, those are sorted together, and the columns that the
 * order did not need are read for the winners.
 */
public final class TopN {
    /** Two copies of a winner's arrival, and three numbers of its row. */
    private static final long FETCHING_BYTES_PER_ROW = 2 * Long.BYTES + 3 * Integer.BYTES;

    private TopN() {}

    public static OperatorFactory open(TopNExec node, Run run) {
        RowRange range = RowRange.bind(node.rows(), run.evaluation());
        if (range.limit() == 0) {
            return BatchesFactory.empty();
        }
        return Retry.open(
                node,
                "sort",
                run,
                memory -> inMemory(node, range, memory, run),
                () -> LimitReader.open(Sort.of(run.open(node.input()), node.types(), node.keys(), run), range, run));
    }

    private static OperatorFactory inMemory(TopNExec node, RowRange range, Reservation memory, Run run) {
        long wanted = range.offset() + Math.min(range.limit(), Long.MAX_VALUE - range.offset());
        CandidateColumns columns = new CandidateColumns(node);
        Cutoff cutoff = new Cutoff(node.keys());
        OperatorFactory input = run.open(node.input());
        IntUnaryOperator places = input.visitBestFirst(cutoff.firstKey().channel(), cutoff);
        RowBuffer rows = new RowBuffer(columns.types, memory);
        LateRows lateRows = new LateRows(memory);
        for (Candidates candidates :
                run.drain(input, () -> new Candidates(node, columns, wanted, cutoff, places, memory, run))) {
            rows.absorb(candidates.rows());
            lateRows.absorb(candidates.lateRows());
        }
        int to = (int) Math.min(wanted, rows.size());
        int from = (int) Math.min(range.offset(), to);
        int[] ids = RowSorter.sortedIds(rows, columns.order, memory, run);
        int[] channels = columns.inputChannels();
        SlicesFactory output = new SlicesFactory(run.batchRows(), memory);
        if (columns.late.length == 0) {
            output.add((start, count) -> rows.lazyRows(ids, start, count).project(channels), from, to);
            return output;
        }
        memory.grow(FETCHING_BYTES_PER_ROW * (to - from));
        LongVector arrivals = (LongVector) rows.lazyRows(ids, from, to - from).flatColumn(columns.arrivalColumn());
        List<DataType> types = node.types();
        RowBuffer late =
                new RowBuffer(Arrays.stream(columns.late).mapToObj(types::get).toList(), memory);
        int[] lateIds = fetch(arrivals, lateRows, late, memory, run);
        output.add(
                (start, count) -> rows.lazyRows(ids, start, count)
                        .beside(late.lazyRows(lateIds, start - from, count))
                        .project(channels),
                from,
                to);
        return output;
    }

    /** Reads the winners' late columns into a buffer, each block once, and returns the id that each winner has there. */
    private static int[] fetch(LongVector arrivals, LateRows unread, RowBuffer buffer, Reservation memory, Run run) {
        long[] rising = Arrays.copyOf(arrivals.values(), arrivals.size());
        Arrays.sort(rising);
        List<Batch> batches = unread.select(LongVector.of(rising));
        int jobs = Math.min(run.threads(), batches.size());
        List<RowBuffer> parts = Stream.generate(() -> new RowBuffer(buffer.types(), memory))
                .limit(jobs)
                .toList();
        run.parallel(jobs, job -> {
            for (Batch batch : batches.subList(
                    (int) ((long) batches.size() * job / jobs), (int) ((long) batches.size() * (job + 1) / jobs))) {
                run.checkCancelled();
                parts.get(job).append(batch);
            }
        });
        parts.forEach(buffer::absorb);
        int[] byArrival = buffer.ids();
        int[] ids = new int[rising.length];
        Arrays.setAll(ids, winner -> byArrival[Arrays.binarySearch(rising, arrivals.values()[winner])]);
        return ids;
    }
}
