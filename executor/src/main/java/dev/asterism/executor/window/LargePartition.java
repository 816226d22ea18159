package dev.asterism.executor.window;

import dev.asterism.executor.evaluate.Evaluator;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.pipeline.BatchesFactory;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.executor.plan.WindowCall;
import dev.asterism.executor.plan.WindowExec;
import dev.asterism.executor.sort.ValueOrder;
import dev.asterism.executor.spill.RowStore;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One partition, in order, that does not fit in memory. Each call is computed in passes over the rows on disk, into a
 * column on disk; the columns are put beside the rows as those are read.
 */
final class LargePartition {
    final WindowExec node;
    final List<DataType> types;
    final RowStore rows;
    final long size;
    final Run run;

    private final List<StoredColumn> scratch = new ArrayList<>();
    private @Nullable StoredColumn peerStarts;

    private LargePartition(WindowCalls calls, RowStore rows) {
        this.rows = rows;
        node = calls.node;
        types = node.input().types();
        run = calls.run;
        size = rows.rowCount();
    }

    /** Computes the calls. The result takes over the rows. */
    static OperatorFactory open(WindowCalls calls, RowStore rows) {
        List<StoredColumn> results = new LargePartition(calls, rows).compute(calls);
        return new BatchesFactory(
                rows.chunkCount(),
                chunk -> {
                    Batch batch = rows.read(chunk);
                    return batch.beside(Batch.of(
                            batch.rowCount(),
                            results.stream()
                                    .map(column -> column.range(rows.firstRow(chunk), batch.rowCount()))
                                    .toList()));
                },
                () -> {
                    rows.close();
                    results.forEach(StoredColumn::close);
                });
    }

    private List<StoredColumn> compute(WindowCalls calls) {
        List<StoredColumn> results = new ArrayList<>();
        for (WindowCall call : node.calls()) {
            FrameRule rule = calls.frameRules.get(results.size());
            StoredColumn out = new StoredColumn(call.call().type().layout(), run);
            switch (call.call().function()) {
                case "row_number" -> forEachRow(row -> out.next().appendLong(row + 1));
                case "rank", "dense_rank", "percent_rank", "cume_dist" ->
                    rank(call.call().function(), out);
                case "ntile" -> ntile(call.call(), out);
                case "lag", "lead" -> new LargeNavigation(call, this).shift(out);
                case "first_value", "last_value", "nth_value" ->
                    new LargeNavigation(call, this).pick(new FrameCursor(rule, this), out);
                default -> LargeFrames.aggregate(call, rule, this, out);
            }
            results.add(out.finish());
            scratch.forEach(StoredColumn::close);
            scratch.clear();
        }
        if (peerStarts != null) {
            peerStarts.close();
        }
        return results;
    }

    void forEachRow(LongConsumer action) {
        for (long first = 0; first < size; first += run.batchRows()) {
            run.checkCancelled();
            for (long row = first; row < Math.min(size, first + run.batchRows()); row++) {
                action.accept(row);
            }
        }
    }

    /** An empty column, which lasts until the call is computed. */
    StoredColumn newColumn(Layout layout) {
        StoredColumn column = new StoredColumn(layout, run);
        scratch.add(column);
        return column;
    }

    /** An expression's value for every row, until the call is computed. */
    StoredColumn evaluate(Expression expression) {
        Evaluator evaluator = Evaluators.evaluator(expression, run.evaluation());
        StoredColumn values = newColumn(expression.type().layout());
        rows.forEach(0, size, batch -> {
            run.checkCancelled();
            values.appendAll(evaluator.evaluate(batch).flatten());
        });
        return values.finish();
    }

    /** Where each run of rows that tie in the order starts, then where the last ends. */
    StoredColumn peerStarts() {
        if (peerStarts == null) {
            StoredColumn starts = new StoredColumn(Layout.LONG, run);
            Batch before = Batch.empty();
            for (int chunk = 0; chunk < rows.chunkCount(); chunk++) {
                run.checkCancelled();
                Batch batch = rows.read(chunk);
                for (int row = 0; row < batch.rowCount(); row++) {
                    if (row > 0
                            ? !tie(batch, row - 1, batch, row)
                            : chunk == 0 || !tie(before, before.rowCount() - 1, batch, row)) {
                        starts.next().appendLong(rows.firstRow(chunk) + row);
                    }
                }
                before = batch;
            }
            starts.next().appendLong(size);
            peerStarts = starts.finish();
        }
        return peerStarts;
    }

    private boolean tie(Batch batch, int row, Batch other, int otherRow) {
        for (SortKey key : node.order()) {
            int channel = key.channel();
            FlatVector values = batch.flatColumn(channel);
            if (!ValueOrder.notDistinct(types.get(channel), values, row, other.flatColumn(channel), otherRow)) {
                return false;
            }
        }
        return true;
    }

    private void rank(String function, StoredColumn out) {
        PeerGroup peers = new PeerGroup(peerStarts());
        forEachRow(row -> {
            peers.moveTo(row);
            switch (function) {
                case "rank" -> out.next().appendLong(peers.from + 1);
                case "dense_rank" -> out.next().appendLong(peers.number + 1);
                case "cume_dist" -> out.next().appendDouble((double) peers.to / size);
                default -> out.next().appendDouble((double) peers.from / Math.max(1, size - 1));
            }
        });
    }

    private void ntile(AggregateCall call, StoredColumn out) {
        StoredColumn.Cursor counts = evaluate(call.arguments().get(0)).cursor();
        if (counts.isNull(0)) {
            forEachRow(row -> out.next().appendNull());
        } else {
            long buckets = Ranking.checkBuckets(counts.longAt(0));
            forEachRow(row -> out.next().appendLong(Ranking.bucketOf(row, size, buckets)));
        }
    }
}
