package dev.asterism.executor.aggregate;

import dev.asterism.executor.hash.KeyBatch;
import dev.asterism.executor.hash.RadixPartitioner;
import dev.asterism.executor.memory.Allowance;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One thread's rows on their way to {@link PartitionedGroups}. They wait until there are enough to visit each partition
 * once with many of them, while its table is in the cache.
 */
final class PartitionBuffer {
    private static final int MIN_WAITING_BATCHES = 256;

    /** A visit misses the cache once for each group, so it should bring several rows for each. */
    private static final int ROWS_PER_GROUP = 4;

    /** All threads' waiting rows may take this share of the memory limit. */
    private static final int MEMORY_SHARE = 8;

    private final Grouping grouping;
    private final PartitionedGroups groups;
    private final Allowance memory;
    private final Run run;
    private final long maxBytes;
    private final KeyBatch keys;
    private final RadixPartitioner partitioner = new RadixPartitioner(PartitionedGroups.BITS);
    private final List<Batch> batches = new ArrayList<>();

    /** For each batch, whose rows are in the order of their partitions, where each partition starts. */
    private final List<int[]> starts = new ArrayList<>();

    private int[] found = {};
    private long waitingRows;
    private long waitingBytes;

    PartitionBuffer(Grouping grouping, PartitionedGroups groups, Reservation reservation, Run run) {
        this.grouping = grouping;
        this.groups = groups;
        this.run = run;
        memory = new Allowance(reservation);
        maxBytes = reservation.limit() / MEMORY_SHARE / run.threads();
        keys = new KeyBatch(grouping.keyTypes());
    }

    void add(Batch prepared) {
        keys.load(grouping.keys(prepared), prepared.rowCount());
        partitioner.split(keys);
        Batch ordered = prepared.select(partitioner.rows(), prepared.rowCount()).compact();
        long bytes = ordered.retainedBytes() + (long) Integer.BYTES * PartitionedGroups.COUNT;
        memory.grow(bytes);
        int[] bounds = new int[PartitionedGroups.COUNT + 1];
        Arrays.setAll(bounds, partitioner::start);
        batches.add(ordered);
        starts.add(bounds);
        waitingRows += ordered.rowCount();
        waitingBytes += bytes;
        long enough = Math.max((long) MIN_WAITING_BATCHES * run.batchRows(), ROWS_PER_GROUP * groups.size());
        if (waitingRows >= enough || waitingBytes >= maxBytes) {
            flush();
        }
    }

    void flush() {
        int start = groups.nextStart();
        long added = 0;
        for (int i = 0; i < PartitionedGroups.COUNT; i++) {
            run.checkCancelled();
            int partition = (start + i) % PartitionedGroups.COUNT;
            // Each partition gets about as many new groups as those before it did.
            groups.prepare(
                    partition, (int) (waitingRows / PartitionedGroups.COUNT), added == 0 ? 0 : added / i * 17 / 16);
            added += flush(partition);
        }
        batches.clear();
        starts.clear();
        memory.close();
        waitingRows = 0;
        waitingBytes = 0;
    }

    /** Hands over a partition's rows, about a batch at a time. Returns how many groups were new. */
    private int flush(int partition) {
        int added = 0;
        int first = 0;
        int rows = 0;
        for (int i = 0; i < batches.size(); i++) {
            rows += starts.get(i)[partition + 1] - starts.get(i)[partition];
            if (rows >= run.batchRows() || (rows > 0 && i == batches.size() - 1)) {
                Batch joined = join(partition, first, i + 1, rows);
                keys.load(grouping.keys(joined), rows);
                if (found.length < rows) {
                    found = new int[2 * rows];
                }
                added += groups.add(partition, keys, joined, found);
                first = i + 1;
                rows = 0;
            }
        }
        return added;
    }

    private Batch join(int partition, int firstBatch, int endBatch, int rows) {
        List<FlatVector> columns = new ArrayList<>();
        for (DataType type : grouping.channelTypes()) {
            VectorBuilder builder = new VectorBuilder(type.layout(), rows);
            for (int i = firstBatch; i < endBatch; i++) {
                int[] bounds = starts.get(i);
                FlatVector column = batches.get(i).flatColumn(columns.size());
                builder.appendRange(column, bounds[partition], bounds[partition + 1] - bounds[partition]);
            }
            columns.add(builder.build());
        }
        return Batch.of(rows, columns);
    }
}
