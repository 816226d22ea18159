package dev.asterism.executor.sort;

import dev.asterism.executor.memory.Allowance;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.executor.spill.RowStore;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges sorted runs on disk, and frees them. Of rows that tie, those of an earlier run come first. */
final class RunMerger implements BatchReader {
    private static final int MAX_RUNS = 256;
    private static final int FORCED_MAX_RUNS = 3;
    private static final long MAX_BATCH_BYTES = 1 << 20;

    /** Chunks are cut so that about this many of them fit the statement's limit. */
    private static final int CHUNKS_IN_LIMIT = 256;

    private final List<RowStore> runs;
    private final List<DataType> types;
    private final SortKey[] keys;
    private final int batchRows;
    private final long batchBytes;
    private final Allowance memory;
    private final Runnable afterClose;

    /** The runs that have rows left, as a binary heap with the next row on top. */
    private final Cursor[] heap;

    private int size;

    private static final class Cursor {
        final RowStore run;
        final int rank;
        final FlatVector[] columns;
        int nextChunk;
        int rowCount;
        int row;

        Cursor(RowStore run, int rank, int width) {
            this.run = run;
            this.rank = rank;
            columns = new FlatVector[width];
            advance();
        }

        /** Moves to the next row, if there is one. */
        boolean advance() {
            if (++row < rowCount) {
                return true;
            }
            if (nextChunk == run.chunkCount()) {
                run.close();
                return false;
            }
            Batch chunk = run.read(nextChunk++);
            Arrays.setAll(columns, chunk::flatColumn);
            rowCount = chunk.rowCount();
            row = 0;
            return true;
        }
    }

    private RunMerger(
            List<RowStore> runs,
            List<DataType> types,
            List<SortKey> keys,
            int batchRows,
            long batchBytes,
            Reservation reservation,
            Runnable afterClose) {
        this.runs = runs;
        this.types = types;
        this.keys = keys.toArray(new SortKey[0]);
        this.batchRows = batchRows;
        this.batchBytes = batchBytes;
        this.afterClose = afterClose;
        memory = new Allowance(reservation);
        memory.grow(runs.stream().mapToLong(RowStore::largestChunkBytes).sum());
        size = runs.size();
        heap = new Cursor[size];
        Arrays.setAll(heap, rank -> new Cursor(runs.get(rank), rank, types.size()));
        for (int node = size / 2 - 1; node >= 0; node--) {
            siftDown(node);
        }
    }

    /** Merges runs that have rows, in several passes if they are too many for one. Closing it closes the reservation. */
    static BatchReader open(
            List<RowStore> runs, List<DataType> types, List<SortKey> keys, Reservation memory, Run run) {
        List<RowStore> left = runs;
        for (int width = width(left, memory); left.size() > width; width = width(left, memory)) {
            List<RowStore> longer = new ArrayList<>();
            for (int from = 0; from < left.size(); from += width) {
                List<RowStore> some = left.subList(from, Math.min(left.size(), from + width));
                RowStore merged = new RowStore(run.tempFile());
                try (RunMerger rows = new RunMerger(
                        some, types, keys, SortBuffer.runChunkRows(run), chunkBytes(memory), memory, () -> {})) {
                    for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                        run.checkCancelled();
                        merged.append(batch);
                    }
                }
                longer.add(merged);
            }
            left = longer;
        }
        long batchBytes = Math.min(MAX_BATCH_BYTES, 4 * chunkBytes(memory));
        return new RunMerger(left, types, keys, run.batchRows(), batchBytes, memory, memory::close);
    }

    /** About how large a chunk of a run should be. */
    static long chunkBytes(Reservation memory) {
        return Math.min(MAX_BATCH_BYTES, memory.limit() / CHUNKS_IN_LIMIT);
    }

    /** How many runs to merge at once. Half of the room is left to whoever reads them. */
    private static int width(List<RowStore> runs, Reservation memory) {
        long chunkBytes =
                runs.stream().mapToLong(RowStore::largestChunkBytes).max().orElse(0);
        long fitting = memory.room() / 2 / (1 + chunkBytes);
        return (int) Math.max(2, Math.min(memory.forcesSpill() ? FORCED_MAX_RUNS : MAX_RUNS, fitting));
    }

    @Override
    public @Nullable Batch next() {
        if (size == 0) {
            return null;
        }
        int maxRows = (int) Math.min(batchRows, 1 + batchBytes / (1 + (long) Long.BYTES * types.size()));
        VectorBuilder[] out = new VectorBuilder[types.size()];
        Arrays.setAll(out, channel -> new VectorBuilder(types.get(channel).layout(), maxRows));
        int count = 0;
        for (long textBytes = 0; size > 0 && count < maxRows && textBytes <= batchBytes; count++) {
            Cursor top = heap[0];
            for (int channel = 0; channel < out.length; channel++) {
                out[channel].append(top.columns[channel], top.row);
                textBytes += top.columns[channel] instanceof BytesVector text ? text.length(top.row) : 0;
            }
            if (!top.advance()) {
                heap[0] = heap[--size];
            }
            siftDown(0);
        }
        return Batch.of(count, Arrays.stream(out).map(VectorBuilder::build).toList());
    }

    @Override
    public void close() {
        size = 0;
        runs.forEach(RowStore::close);
        memory.close();
        afterClose.run();
    }

    private void siftDown(int from) {
        Cursor moving = heap[from];
        int hole = from;
        for (int child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
            if (child + 1 < size && isBefore(heap[child + 1], heap[child])) {
                child++;
            }
            if (!isBefore(heap[child], moving)) {
                break;
            }
            heap[hole] = heap[child];
            hole = child;
        }
        heap[hole] = moving;
    }

    private boolean isBefore(Cursor left, Cursor right) {
        for (SortKey key : keys) {
            FlatVector values = left.columns[key.channel()];
            FlatVector others = right.columns[key.channel()];
            boolean isNull = values.isNull(left.row);
            if (isNull != others.isNull(right.row)) {
                return isNull == key.nullsFirst();
            }
            int order = isNull ? 0 : ValueOrder.compare(types.get(key.channel()), values, left.row, others, right.row);
            if (order != 0) {
                return (order < 0) != key.descending();
            }
        }
        return left.rank < right.rank;
    }
}
