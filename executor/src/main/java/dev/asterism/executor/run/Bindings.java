package dev.asterism.executor.run;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.lookup.ExternalLookups;
import dev.asterism.executor.memory.MemoryBudget;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.transaction.Transaction;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that a plan lacks. The caller keeps the snapshot open until it has closed the result.
 *
 * @param transaction where a write goes; null for a query
 * @param sources opens the rows of an {@link ExternalScanExec}
 * @param lookups finds such rows by key
 * @param memory the statement's own budget
 */
public record Bindings(
        Snapshot snapshot,
        @Nullable Transaction transaction,
        EvaluationContext evaluation,
        Function<ExternalScanExec, BatchReader> sources,
        ExternalLookups lookups,
        MemoryBudget memory,
        CancelFlag cancel,
        int threads,
        int batchRows) {
    /** The same bindings, in which the source {@link WriteExec#ROWS} has some rows. */
    Bindings supplying(Batch rows) {
        Function<ExternalScanExec, BatchReader> withRows =
                scan -> scan.source().equals(WriteExec.ROWS) ? once(rows) : sources.apply(scan);
        return new Bindings(snapshot, transaction, evaluation, withRows, lookups, memory, cancel, threads, batchRows);
    }

    private static BatchReader once(Batch rows) {
        Deque<Batch> unread = new ArrayDeque<>(List.of(Batch.of(
                rows.rowCount(),
                IntStream.range(0, rows.columnCount())
                        .mapToObj(rows::flatColumn)
                        .toList())));
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                return unread.poll();
            }

            @Override
            public void close() {}
        };
    }
}
