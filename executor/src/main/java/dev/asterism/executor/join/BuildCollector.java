package dev.asterism.executor.join;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Flattening;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.Sink;
import dev.asterism.executor.plan.JoinKey;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.spill.RowStore;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Rows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers a build side in pages, and turns to partitions on disk once the pages, or their index, have no room. */
final class BuildCollector {
    /** A page's builders may hold twice what they were given. */
    private static final int GROWTH = 2;

    private final JoinKind kind;
    private final List<DataType> types;
    private final List<JoinKey> keys;
    private final Clues clues;
    private final String owner;
    private final Run run;
    private final Reservation memory;
    private volatile @Nullable JoinPartitions partitions;

    BuildCollector(JoinKind kind, List<DataType> types, List<JoinKey> keys, Clues clues, String owner, Run run) {
        this.kind = kind;
        this.types = types;
        this.keys = keys;
        this.clues = clues;
        this.owner = owner;
        this.run = run;
        memory = run.reserve(owner);
    }

    BuildSide collect(OperatorFactory input) {
        List<Lane> lanes = run.drain(Flattening.of(input), Lane::new);
        if (partitions != null) {
            run.parallel(lanes.size(), job -> lanes.get(job).toDisk());
        } else {
            BuildRows rows =
                    BuildRows.of(types, lanes.stream().map(lane -> lane.pages).toList(), kind.padsProbeRows());
            JoinTable table = memory.attempt(() -> new JoinTable(kind, rows, keys, clues, memory, run));
            if (table != null) {
                return table;
            }
            Sink writer = partitions().newWriter();
            for (int from = 0; from < rows.rowCount(); from += run.batchRows()) {
                int count = Math.min(run.batchRows(), rows.rowCount() - from);
                writer.add(rows.select(Rows.range(from, count), count), 0);
            }
        }
        memory.close();
        return new SpilledBuild(kind, types, keys, partitions().finish(), owner, run);
    }

    private synchronized JoinPartitions partitions() {
        JoinPartitions made = partitions;
        if (made == null) {
            made = JoinPartitions.ofBuild(kind, types, keys, 0, owner, run);
            partitions = made;
        }
        return made;
    }

    private final class Lane implements Sink {
        private final PageWriter pages = new PageWriter(types, memory);
        private @Nullable Sink writer;

        @Override
        public void add(Batch batch, int morsel) {
            Batch flat = batch.compact();
            long bytes = pages.openBytes() + GROWTH * RowStore.valueBytes(flat, 0, flat.rowCount());
            if (partitions == null && !run.forcesSpill() && memory.hasRoom(bytes)) {
                pages.add(flat, morsel);
            } else {
                toDisk().add(flat, morsel);
            }
        }

        Sink toDisk() {
            if (writer == null) {
                Sink disk = partitions().newWriter();
                pages.handOver(page -> {
                    for (int from = 0; from < page.rowCount(); from += run.batchRows()) {
                        disk.add(page.slice(from, Math.min(run.batchRows(), page.rowCount() - from)), 0);
                    }
                });
                writer = disk;
            }
            return writer;
        }
    }
}
