package dev.asterism.executor.spill;

import dev.asterism.executor.hash.KeyBatch;
import dev.asterism.executor.memory.Allowance;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Flattening;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.Sink;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Rows on disk, divided by the hash of their keys. Equal keys meet in one partition, where the rows of one thread keep
 * their order. Each level hashes anew, so a partition can be divided again.
 */
public final class HashPartitions {
    private static final int COUNT = 32;

    /** With forced spilling even a few rows are divided, and more partitions would mostly be empty. */
    private static final int FORCED_COUNT = 4;

    private static final long MULTIPLIER = 0x9E37_79B9_7F4A_7C15L;

    /** All threads' waiting rows take this share of the room. */
    private static final int MEMORY_SHARE = 4;

    private final List<DataType> types;
    private final int[] keyChannels;
    private final int level;
    private final Run run;
    private final Reservation memory;
    private final List<RowStore> stores;

    /** Empty partitions. The owner is named if even the buffers find no memory. */
    public HashPartitions(List<DataType> types, int[] keyChannels, int level, String owner, Run run) {
        this.types = types;
        this.keyChannels = keyChannels.clone();
        this.level = level;
        this.run = run;
        memory = run.reserve(owner);
        int count = keyChannels.length == 0 ? 1 : run.forcesSpill() ? FORCED_COUNT : COUNT;
        stores =
                Stream.generate(() -> new RowStore(run.tempFile())).limit(count).toList();
    }

    /** Divides all the rows of a pipeline. */
    public List<RowStore> fill(OperatorFactory input) {
        return finish(run.drain(Flattening.of(input), this::newWriter));
    }

    public Writer newWriter() {
        return new Writer();
    }

    /** The partitions, which are the caller's to close, with the last rows of the writers. */
    public List<RowStore> finish(List<Writer> writers) {
        run.parallel(writers.size(), job -> writers.get(job).flush());
        memory.close();
        return stores;
    }

    /** One thread's rows, which wait until each partition has enough of them for a chunk. */
    public final class Writer implements Sink {
        private final KeyBatch keys =
                new KeyBatch(Arrays.stream(keyChannels).mapToObj(types::get).toList());
        private final Allowance waitingMemory = new Allowance(memory);
        private final List<Batch> batches = new ArrayList<>();

        /** For each batch, whose rows are in the order of their partitions, where each partition starts. */
        private final List<int[]> starts = new ArrayList<>();

        private long waitingRows;

        private Writer() {}

        @Override
        public void add(Batch batch, int morsel) {
            int[] bounds = new int[stores.size() + 1];
            Batch ordered = batch.select(order(batch, bounds), batch.rowCount()).compact();
            batches.add(ordered);
            starts.add(bounds);
            waitingRows += batch.rowCount();
            long bytes = ordered.retainedBytes() + (long) Integer.BYTES * bounds.length;
            long allowed = Math.min(stores.size() * RowStore.CHUNK_BYTES, memory.room() / MEMORY_SHARE / run.threads());
            if (waitingRows >= (long) stores.size() * run.batchRows()
                    || waitingMemory.held() + bytes > allowed
                    || !waitingMemory.tryGrow(bytes)) {
                flush();
            }
        }

        /** A batch's rows by partition, and in {@code bounds} where each partition starts. */
        private int[] order(Batch batch, int[] bounds) {
            int count = batch.rowCount();
            int[] partitions = new int[count];
            if (stores.size() > 1) {
                keys.load(batch, keyChannels);
                int[] hashes = keys.hashes();
                for (int row = 0; row < count; row++) {
                    long mixed = ((long) level << Integer.SIZE ^ Integer.toUnsignedLong(hashes[row])) * MULTIPLIER;
                    mixed = (mixed ^ (mixed >>> Integer.SIZE)) * MULTIPLIER;
                    partitions[row] = (int) (((mixed >>> Integer.SIZE) * stores.size()) >>> Integer.SIZE);
                }
            }
            for (int partition : partitions) {
                bounds[partition + 1]++;
            }
            for (int partition = 1; partition < bounds.length; partition++) {
                bounds[partition] += bounds[partition - 1];
            }
            int[] cursors = bounds.clone();
            int[] rows = new int[count];
            for (int row = 0; row < count; row++) {
                rows[cursors[partitions[row]]++] = row;
            }
            return rows;
        }

        private void flush() {
            for (int partition = 0; partition < stores.size(); partition++) {
                int first = 0;
                int rows = 0;
                for (int i = 0; i < batches.size(); i++) {
                    int more = starts.get(i)[partition + 1] - starts.get(i)[partition];
                    if (rows + more > run.batchRows()) {
                        write(partition, first, i, rows);
                        first = i;
                        rows = 0;
                    }
                    rows += more;
                }
                write(partition, first, batches.size(), rows);
            }
            batches.clear();
            starts.clear();
            waitingRows = 0;
            waitingMemory.close();
        }

        private void write(int partition, int firstBatch, int endBatch, int rows) {
            if (rows == 0) {
                return;
            }
            run.checkCancelled();
            List<FlatVector> columns = new ArrayList<>();
            for (DataType type : types) {
                VectorBuilder column = new VectorBuilder(type.layout(), rows);
                for (int i = firstBatch; i < endBatch; i++) {
                    int from = starts.get(i)[partition];
                    column.appendRange(
                            batches.get(i).flatColumn(columns.size()), from, starts.get(i)[partition + 1] - from);
                }
                columns.add(column.build());
            }
            stores.get(partition).append(Batch.of(rows, columns));
        }
    }
}
