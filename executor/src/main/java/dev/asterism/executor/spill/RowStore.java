package dev.asterism.executor.spill;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.memory.TempFile;
import dev.asterism.executor.pipeline.BatchesFactory;
import dev.asterism.executor.pipeline.Flattening;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.Sink;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.WideVector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Rows in order, in chunks that can be read any number of times. The chunks are on disk; or in memory, for a store that
 * was given a reservation, until that runs short. Threads may append at once, and after that read at once.
 */
public final class RowStore implements AutoCloseable {
    /** A chunk on disk holds about this much at most, unless it is one row. */
    static final long CHUNK_BYTES = 256 << 10;

    private final TempFile file;
    private final @Nullable Reservation memory;
    private final List<Chunk> chunks = new ArrayList<>();
    private volatile boolean onDisk;
    private long rowCount;
    private long largestChunkBytes;

    /** Rows in one of two places. */
    private static final class Chunk {
        final int order;
        final int rowCount;
        long firstRow;

        @Nullable
        Batch rows;

        TempFile.@Nullable Piece piece;

        Chunk(int order, int rowCount) {
            this.order = order;
            this.rowCount = rowCount;
        }
    }

    /** A store on disk. */
    public RowStore(TempFile file) {
        this.file = file;
        memory = null;
        onDisk = true;
    }

    /** A store that starts in memory. It takes over the reservation. */
    public RowStore(TempFile file, Reservation memory) {
        this.file = file;
        this.memory = memory;
        onDisk = memory.forcesSpill();
    }

    /** All the rows of a pipeline in their order, in memory if they fit. */
    public static RowStore of(OperatorFactory input, String owner, Run run) {
        return new RowStore(run.tempFile(), run.reserve(owner)).fill(input, run);
    }

    /** Gives an empty store all the rows of a pipeline, in their order. */
    public RowStore fill(OperatorFactory input, Run run) {
        run.<Sink>drain(Flattening.of(input), () -> this::append);
        chunks.sort(Comparator.comparingInt(chunk -> chunk.order));
        long firstRow = 0;
        for (Chunk chunk : chunks) {
            chunk.firstRow = firstRow;
            firstRow += chunk.rowCount;
        }
        return this;
    }

    public void append(Batch batch) {
        append(batch, 0);
    }

    private void append(Batch batch, int order) {
        if (batch.rowCount() == 0) {
            return;
        }
        Batch rows = batch.compact();
        if (memory != null && !onDisk) {
            long bytes = rows.retainedBytes();
            synchronized (this) {
                if (!onDisk && memory.hasRoom(bytes) && memory.tryGrow(bytes)) {
                    Chunk chunk = new Chunk(order, rows.rowCount());
                    chunk.rows = rows;
                    add(chunk, bytes);
                    return;
                }
                moveToDisk();
            }
        }
        write(rows, 0, rows.rowCount(), order);
    }

    /** Gives the memory back. Once some rows must go to disk they all do, since others may need it more. */
    public synchronized void moveToDisk() {
        if (memory != null && !onDisk) {
            onDisk = true;
            for (Chunk chunk : chunks) {
                chunk.piece = write(Objects.requireNonNull(chunk.rows));
                chunk.rows = null;
            }
            memory.resize(0);
        }
    }

    private void write(Batch rows, int from, int count, int order) {
        long bytes = valueBytes(rows, from, count);
        if (bytes > CHUNK_BYTES && count > 1) {
            write(rows, from, count / 2, order);
            write(rows, from + count / 2, count - count / 2, order);
            return;
        }
        Chunk chunk = new Chunk(order, count);
        chunk.piece = write(rows.slice(from, count));
        add(chunk, bytes);
    }

    private TempFile.Piece write(Batch rows) {
        return file.write(ChunkCodec.encode(rows));
    }

    private synchronized void add(Chunk chunk, long bytes) {
        chunk.firstRow = rowCount;
        chunks.add(chunk);
        rowCount += chunk.rowCount;
        largestChunkBytes = Math.max(largestChunkBytes, bytes);
    }

    /** The heap that some rows of a compact batch would take by themselves. */
    public static long valueBytes(Batch rows, int from, int count) {
        long bytes = 0;
        for (int channel = 0; channel < rows.columnCount(); channel++) {
            bytes += valueBytes(rows.flatColumn(channel), from, count);
        }
        return bytes;
    }

    static long valueBytes(FlatVector column, int from, int count) {
        if (column instanceof BytesVector text) {
            return (long) Integer.BYTES * count + text.offsets()[from + count] - text.offsets()[from];
        }
        return (column instanceof WideVector wides && wides.highs() != null ? 2L : 1L) * Long.BYTES * count;
    }

    public long rowCount() {
        return rowCount;
    }

    public int chunkCount() {
        return chunks.size();
    }

    /** The heap that the largest chunk takes when it is read. */
    public long largestChunkBytes() {
        return largestChunkBytes;
    }

    /** The number of a chunk's first row; after the last chunk, the number of rows. */
    public long firstRow(int chunk) {
        return chunk == chunks.size() ? rowCount : chunks.get(chunk).firstRow;
    }

    /** The chunk that has a row. */
    public int chunkOf(long row) {
        int low = 0;
        int high = chunks.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (chunks.get(middle).firstRow <= row) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** A chunk, as a compact batch. */
    public Batch read(int number) {
        Chunk chunk = chunks.get(number);
        return chunk.rows != null ? chunk.rows : ChunkCodec.decode(file.read(Objects.requireNonNull(chunk.piece)));
    }

    /** Serves the rows, and leaves the store open. */
    public OperatorFactory scan() {
        return new BatchesFactory(chunks.size(), this::read, () -> {});
    }

    /** Serves the rows for the last time: closing the result closes the store. */
    public OperatorFactory consume() {
        return new BatchesFactory(chunks.size(), this::read, this::close);
    }

    /** Serves the rows {@code from..to)}, and leaves the store open. */
    public OperatorFactory scan(long from, long to) {
        if (from >= to) {
            return BatchesFactory.empty();
        }
        int first = chunkOf(from);
        return new BatchesFactory(chunkOf(to - 1) - first + 1, morsel -> read(first + morsel, from, to), () -> {});
    }

    /** Hands over the rows {@code from..to)} in order, on this thread, as compact batches. */
    public void forEach(long from, long to, Consumer<Batch> action) {
        for (int chunk = chunkOf(from); from < to && firstRow(chunk) < to; chunk++) {
            action.accept(read(chunk, from, to));
        }
    }

    private Batch read(int chunk, long from, long to) {
        long first = firstRow(chunk);
        int skipped = (int) Math.max(0, from - first);
        return read(chunk)
                .slice(skipped, (int) (Math.min(to, firstRow(chunk + 1)) - first) - skipped)
                .compact();
    }

    /** Frees the rows. Closing twice is harmless. */
    @Override
    public synchronized void close() {
        for (Chunk chunk : chunks) {
            if (chunk.piece != null) {
                file.free(chunk.piece);
            }
        }
        chunks.clear();
        if (memory != null) {
            memory.close();
        }
    }
}
