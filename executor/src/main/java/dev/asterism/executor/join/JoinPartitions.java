package dev.asterism.executor.join;

import dev.asterism.executor.pipeline.Flattening;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.Sink;
import dev.asterism.executor.plan.JoinKey;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.spill.HashPartitions;
import dev.asterism.executor.spill.RowStore;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Divides one side of a join by its keys. A mark join's rows with a NULL key are kept apart, since they may make the
 * match of a row in any partition unknown.
 */
final class JoinPartitions {
    private final HashPartitions partitions;
    private final int[] strictChannels;
    private final RowStore nullKeyed;
    private final List<HashPartitions.Writer> writers = new ArrayList<>();

    /** One side on disk. */
    record Parts(List<RowStore> keyed, RowStore nullKeyed) implements AutoCloseable {
        long keyedRowCount() {
            return keyed.stream().mapToLong(RowStore::rowCount).sum();
        }

        @Override
        public void close() {
            keyed.forEach(RowStore::close);
            nullKeyed.close();
        }
    }

    private JoinPartitions(
            JoinKind kind, List<DataType> types, int[] channels, int[] strict, int level, String owner, Run run) {
        partitions = new HashPartitions(types, channels, level, owner, run);
        strictChannels = kind == JoinKind.MARK ? strict : new int[0];
        nullKeyed = new RowStore(run.tempFile());
    }

    static JoinPartitions ofBuild(
            JoinKind kind, List<DataType> types, List<JoinKey> keys, int level, String owner, Run run) {
        return new JoinPartitions(
                kind,
                types,
                new KeyChannels(keys).build(),
                KeyChannels.where(keys, false).build(),
                level,
                owner,
                run);
    }

    static JoinPartitions ofProbe(
            JoinKind kind, List<DataType> types, List<JoinKey> keys, int level, String owner, Run run) {
        return new JoinPartitions(
                kind,
                types,
                new KeyChannels(keys).probe(),
                KeyChannels.where(keys, false).probe(),
                level,
                owner,
                run);
    }

    Parts fill(OperatorFactory input, Run run) {
        run.drain(Flattening.of(input), this::newWriter);
        return finish();
    }

    /** A sink for one thread. */
    synchronized Sink newWriter() {
        HashPartitions.Writer writer = partitions.newWriter();
        writers.add(writer);
        return (batch, morsel) -> {
            Batch keyed = setAsideNullKeyed(batch);
            if (keyed.rowCount() > 0) {
                writer.add(keyed, morsel);
            }
        };
    }

    Parts finish() {
        return new Parts(partitions.finish(writers), nullKeyed);
    }

    private Batch setAsideNullKeyed(Batch batch) {
        long[] nulls = null;
        for (int channel : strictChannels) {
            nulls = Bitmaps.or(nulls, batch.flatColumn(channel).nulls(), batch.rowCount());
        }
        if (nulls == null) {
            return batch;
        }
        long[] marked = nulls;
        int[] aside = IntStream.range(0, batch.rowCount())
                .filter(row -> Bitmaps.get(marked, row))
                .toArray();
        nullKeyed.append(batch.select(aside, aside.length));
        int[] rows = Rows.range(0, batch.rowCount());
        return batch.select(rows, Rows.without(nulls, rows, rows.length, rows));
    }
}
