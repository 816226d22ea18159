package dev.asterism.executor.sort;

import dev.asterism.executor.memory.Allowance;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Flattening;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.Sink;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.executor.spill.RowStore;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the rows of a sort. While they fit they stay in memory, with room to be sorted; after that, each thread writes
 * its rows to disk in sorted runs.
 */
public final class SortBuffer {
    /** A row's id and what {@link RowSorter} needs for it. */
    private static final int SORTING_BYTES_PER_ROW = 24;

    /** Few, since a merge holds a chunk of every run. */
    private static final int RUN_CHUNK_ROWS = 1024;

    /** A thread with less than this share of its part of the rows leaves the writing to the others. */
    private static final int LEAST_RUN_SHARE = 8;

    /** A thread takes at most this share of its part of the room at once. */
    private static final int STEP_SHARE = 4;

    private final List<DataType> types;
    private final List<SortKey> keys;
    private final Reservation memory;
    private final Run run;

    private final List<Collector> collectors;

    /** Rows in memory, and their ids in order. */
    public static final class Sorted {
        public final RowBuffer rows;
        public final int[] ids;

        Sorted(RowBuffer rows, int[] ids) {
            this.rows = rows;
            this.ids = ids;
        }
    }

    /** Drains an input. */
    public SortBuffer(OperatorFactory input, List<DataType> types, List<SortKey> keys, Reservation memory, Run run) {
        this.types = types;
        this.keys = keys;
        this.memory = memory;
        this.run = run;
        collectors = run.drain(Flattening.of(input), Collector::new);
    }

    /** Sorts the rows in memory; null if they did not fit. Call it once. */
    public @Nullable Sorted sortInMemory() {
        if (run.forcesSpill() || collectors.stream().anyMatch(collector -> !collector.runs.isEmpty())) {
            return null;
        }
        RowBuffer all = new RowBuffer(types, memory);
        collectors.forEach(collector -> all.absorb(collector.rows));
        int[] ids = RowSorter.sortedIds(all, keys, Reservation.prepaid(), run);
        collectors.forEach(collector -> collector.forSorting.shrink(
                collector.forSorting.held() - (long) Integer.BYTES * collector.rows.size()));
        return new Sorted(all, ids);
    }

    /** The rows that did not fit, in order. Closing the reader closes the reservation. */
    public BatchReader merge() {
        run.parallel(collectors.size(), job -> collectors.get(job).writeRun());
        return RunMerger.open(
                collectors.stream()
                        .flatMap(collector -> collector.runs.stream())
                        .toList(),
                types,
                keys,
                memory,
                run);
    }

    static int runChunkRows(Run run) {
        return Math.min(RUN_CHUNK_ROWS, run.batchRows());
    }

    private final class Collector implements Sink {
        private final List<RowStore> runs = new ArrayList<>();
        private RowBuffer rows = new RowBuffer(types, memory);

        /** Keeps others from taking what the sorter will need. */
        private final Allowance forSorting = new Allowance(memory);

        @Override
        public void add(Batch batch, int morsel) {
            Batch flat = batch.compact();
            int count = flat.rowCount();
            long bytes = RowStore.valueBytes(flat, 0, count) + (long) SORTING_BYTES_PER_ROW * count;
            if (count > 1 && bytes > memory.room() / STEP_SHARE / run.threads()) {
                add(flat.slice(0, count / 2), morsel);
                add(flat.slice(count / 2, count - count / 2), morsel);
                return;
            }
            if (isDue(bytes + rows.growthBytes())) {
                writeRun();
            }
            rows.endLongPage();
            rows.append(flat);
            forSorting.grow((long) SORTING_BYTES_PER_ROW * count);
        }

        private boolean isDue(long moreBytes) {
            if (run.forcesSpill() && rows.size() >= run.batchRows()) {
                return true;
            }
            return !memory.hasRoom(moreBytes)
                    && rows.appendedBytes() + forSorting.held() >= memory.held() / LEAST_RUN_SHARE / run.threads();
        }

        void writeRun() {
            if (rows.size() == 0) {
                return;
            }
            RowStore sorted = new RowStore(run.tempFile());
            try (forSorting) {
                int[] ids = rows.ids();
                try (RowSorter sorter = new RowSorter(rows, keys, ids, Reservation.prepaid(), run)) {
                    sorter.sort(0, ids.length);
                }
                long rowBytes = 1 + rows.appendedBytes() / ids.length;
                int step = (int) Math.min(runChunkRows(run), 1 + RunMerger.chunkBytes(memory) / rowBytes);
                for (int from = 0; from < ids.length; from += step) {
                    run.checkCancelled();
                    sorted.append(rows.lazyRows(ids, from, Math.min(step, ids.length - from)));
                }
            }
            runs.add(sorted);
            rows.close();
            rows = new RowBuffer(types, memory);
        }
    }
}
