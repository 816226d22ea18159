package dev.asterism.executor.sort;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.BatchesFactory;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.TopNExec;
import dev.asterism.executor.spill.Retry;
import dev.asterism.executor.stream.LimitReader;
import dev.asterism.executor.stream.RowRange;
import dev.asterism.storage.type.DataType;
import java.util.List;

/** Runs a {@link TopNExec}: each thread keeps its {@link Candidates}, and those are sorted together. */
public final class TopN {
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
        List<DataType> types = node.types();

        RowBuffer rows = new RowBuffer(types, memory);
        run.drain(run.open(node.input()), () -> new Candidates(types, node.keys(), wanted, memory, run))
                .forEach(candidates -> rows.absorb(candidates.rows()));
        int to = (int) Math.min(wanted, rows.size());
        return Sort.serve(rows, node.keys(), (int) Math.min(range.offset(), to), to, memory, run);
    }
}
