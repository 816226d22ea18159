package dev.asterism.executor.aggregate;

import dev.asterism.executor.evaluate.EvaluatorList;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.fuse.FusedSums;
import dev.asterism.executor.fuse.Strip;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.Sink;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Rows;
import java.util.List;

/**
 * One thread's work for an aggregation whose calls can be {@link FusedSums}. Its batches hold the evaluated keys, then the
 * input's columns. A batch that cannot be fused has the calls' inputs evaluated, and is collected as any other.
 */
final class FusingSink implements Sink {
    private final GroupCollector collector;
    private final FusedSums sums;
    private final EvaluatorList callInputs;
    private final int[] keyChannels;
    private final Strip strip = new Strip();

    /** The calls' inputs are what a prepared batch holds after the keys. */
    FusingSink(GroupCollector collector, FusedSums sums, int keyCount, List<Expression> callInputs, Run run) {
        this.collector = collector;
        this.sums = sums;
        this.callInputs = new EvaluatorList(callInputs, run.evaluation());
        keyChannels = Rows.range(0, keyCount);
    }

    GroupCollector collector() {
        return collector;
    }

    @Override
    public void add(Batch batch, int morsel) {
        int count = batch.rowCount();
        Batch keys = batch.project(keyChannels);
        Batch input = batch.project(Rows.range(keyChannels.length, batch.columnCount() - keyChannels.length));
        strip.start(count);
        if (collector.hasFewGroups(count)
                && sums.load(column -> input.column(sums.channels().get(column)), strip)) {
            collector.add(keys, sums, strip);
        } else {
            collector.add(keys.beside(Batch.of(count, callInputs.evaluate(input))), morsel);
        }
    }
}
