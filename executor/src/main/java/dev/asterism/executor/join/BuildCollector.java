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
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers a build side in pages, and turns to partitions on disk once the pages, or their index, have no room. */
final class BuildCollector {
    /** A page's builders may hold twice what they were given. */
    private static final int GROWTH = 2;

    /** Shared text is copied to disk about this much at a time. */
    private static final long MAX_STEP_BYTES = 1 << 20;

    private final JoinKind kind;
    private final List<DataType> types;
    private final List<JoinKey> keys;
    private final Clues clues;
    private final String owner;
    private final Run run;
    private final Reservation memory;

    /** By channel, the text that the index does not read. The pages hold its addresses. */
    private final Map<Integer, SharedText> texts = new HashMap<>();

    private final List<DataType> pageTypes;
    private volatile @Nullable JoinPartitions partitions;

    BuildCollector(JoinKind kind, List<DataType> types, List<JoinKey> keys, Clues clues, String owner, Run run) {
        this.kind = kind;
        this.types = types;
        this.keys = keys;
        this.clues = clues;
        this.owner = owner;
        this.run = run;
        memory = run.reserve(owner);
        pageTypes = new ArrayList<>(types);
        for (int channel = 0; channel < types.size() && clues.isEmpty(); channel++) {
            if (SharedText.suits(types.get(channel)) && !isKey(channel)) {
                texts.put(channel, new SharedText());
                pageTypes.set(channel, DataType.BIGINT);
            }
        }
    }

    private boolean isKey(int channel) {
        return keys.stream().anyMatch(key -> key.buildChannel() == channel);
    }

    BuildSide collect(OperatorFactory input) {
        List<Lane> lanes = run.drain(Flattening.bounded(input, AddressedText::needsCopying), Lane::new);
        if (partitions != null) {
            run.parallel(lanes.size(), job -> lanes.get(job).toDisk());
        } else {
            BuildRows rows =
                    BuildRows.of(types, lanes.stream().map(lane -> lane.pages).toList(), kind.padsProbeRows(), texts);
            JoinTable table = memory.attempt(() -> new JoinTable(kind, rows, keys, clues, memory, run));
            if (table != null) {
                for (int channel : texts.keySet()) {
                    if (rows.gatherText(channel, memory)) {
                        lanes.stream()
                                .flatMap(lane -> Stream.ofNullable(lane.textWriters.get(channel)))
                                .forEach(SharedText.Writer::release);
                    }
                }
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
        private final PageWriter pages = new PageWriter(pageTypes, memory);
        private final Map<Integer, SharedText.Writer> textWriters = new HashMap<>();
        private @Nullable Sink writer;

        @Override
        public void add(Batch batch, int morsel) {
            Batch paged = partitions == null && !run.forcesSpill() ? withAddresses(batch) : null;
            if (paged != null
                    && memory.hasRoom(pages.openBytes() + GROWTH * RowStore.valueBytes(paged, 0, paged.rowCount()))) {
                pages.add(paged, morsel);
            } else {
                toDisk().add(batch.compact(), morsel);
            }
        }

        /** A compact batch of the pages' types; null if the text has no room. */
        private @Nullable Batch withAddresses(Batch batch) {
            FlatVector[] columns = new FlatVector[types.size()];
            for (int channel = 0; channel < columns.length; channel++) {
                SharedText text = texts.get(channel);
                FlatVector column = text == null
                        ? batch.flatColumn(channel)
                        : textWriters
                                .computeIfAbsent(channel, first -> text.new Writer(memory))
                                .add(batch, channel);
                if (column == null) {
                    return null;
                }
                columns[channel] = column;
            }
            return Batch.of(batch.rowCount(), columns);
        }

        private Batch withText(Batch paged) {
            Vector[] columns = new Vector[types.size()];
            Arrays.setAll(columns, paged::flatColumn);
            texts.forEach((channel, text) ->
                    columns[channel] = text.read((LongVector) columns[channel]).flatten());
            return Batch.of(paged.rowCount(), columns);
        }

        Sink toDisk() {
            if (writer == null) {
                Sink disk = partitions().newWriter();
                pages.handOver(page -> {
                    long rowBytes = 1
                            + texts.values().stream()
                                    .mapToLong(SharedText::largestAverage)
                                    .sum();
                    int step = (int) Math.min(run.batchRows(), 1 + MAX_STEP_BYTES / rowBytes);
                    for (int from = 0; from < page.rowCount(); from += step) {
                        disk.add(withText(page.slice(from, Math.min(step, page.rowCount() - from))), 0);
                    }
                });
                textWriters.values().forEach(SharedText.Writer::release);
                writer = disk;
            }
            return writer;
        }
    }
}
