package dev.asterism.executor.window;

import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.spill.RowStore;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayDeque;
import java.util.Deque;

/** One value for each of many positions, on disk. It is written from first to last, then read through cursors. */
final class StoredColumn implements AutoCloseable {
    private static final long MAX_WAITING_BYTES = 128 << 10;

    private final Layout layout;
    private final int batchRows;
    private final RowStore chunks;
    private VectorBuilder waiting;

    StoredColumn(Layout layout, Run run) {
        this.layout = layout;
        batchRows = run.batchRows();
        chunks = new RowStore(run.tempFile());
        waiting = new VectorBuilder(layout, 0);
    }

    /** The builder to append the next value to. */
    VectorBuilder next() {
        if (waiting.size() >= batchRows || waiting.retainedBytes() > MAX_WAITING_BYTES) {
            finish();
        }
        return waiting;
    }

    void appendAll(FlatVector values) {
        next().appendAll(values);
    }

    /** Writes the values that wait, so that all may be read. */
    StoredColumn finish() {
        chunks.append(Batch.of(waiting.size(), waiting.build()));
        waiting = new VectorBuilder(layout, 0);
        return this;
    }

    long size() {
        return chunks.rowCount();
    }

    /** Consecutive values. Threads may call it at once. */
    FlatVector range(long from, int count) {
        VectorBuilder values = new VectorBuilder(layout, count);
        chunks.forEach(from, from + count, rows -> values.appendAll(rows.column(0)));
        return values.build();
    }

    Cursor cursor() {
        return new Cursor();
    }

    @Override
    public void close() {
        chunks.close();
    }

    /** The values at the positions {@code from..to)}. */
    static final class Chunk {
        final FlatVector values;
        final long from;
        final long to;

        Chunk(FlatVector values, long from) {
            this.values = values;
            this.from = from;
            to = from + values.size();
        }

        boolean has(long position) {
            return position >= from && position < to;
        }

        int place(long position) {
            return (int) (position - from);
        }
    }

    /** Reads values anywhere, and cheaply near those that it read last. */
    final class Cursor {
        private static final int KEPT_CHUNKS = 4;

        /** The latest first. */
        private final Deque<Chunk> kept = new ArrayDeque<>();

        Chunk chunkAt(long position) {
            Chunk latest = kept.peek();
            if (latest != null && latest.has(position)) {
                return latest;
            }
            Chunk found = kept.stream()
                    .filter(chunk -> chunk.has(position))
                    .findFirst()
                    .orElseGet(() -> read(position));
            if (!kept.remove(found) && kept.size() == KEPT_CHUNKS) {
                kept.removeLast();
            }
            kept.push(found);
            return found;
        }

        long longAt(long position) {
            Chunk chunk = chunkAt(position);
            return ((LongVector) chunk.values).values()[chunk.place(position)];
        }

        boolean isNull(long position) {
            Chunk chunk = chunkAt(position);
            return chunk.values.isNull(chunk.place(position));
        }

        void copy(long position, VectorBuilder out) {
            Chunk chunk = chunkAt(position);
            out.append(chunk.values, chunk.place(position));
        }

        private Chunk read(long position) {
            int number = chunks.chunkOf(position);
            return new Chunk(chunks.read(number).flatColumn(0), chunks.firstRow(number));
        }
    }
}
