package dev.asterism.storage.extent;

import dev.asterism.storage.codec.TypeCodec;
import dev.asterism.storage.file.FileKind;
import dev.asterism.storage.file.OpenFile;
import dev.asterism.storage.format.Framing;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.parallel.Crew;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a stream of rows as extents, in bounded memory. Rows wait until there are a few blocks of them; then their
 * columns are encoded in parallel and appended to the file. The files are not synced.
 */
public final class ExtentWriter {
    private static final long MAX_WAITING_BYTES = 8 << 20;
    /** Directories, and text that waits for its block or its dictionary. Past this the extent ends early. */
    private static final long MAX_HELD_BYTES = 48 << 20;

    private static final long SMALLEST_PARALLEL_BYTES = 256 << 10;
    private static final int MAX_INDEX_BLOCK_ROWS = 2048;

    private final Scratch scratch;
    private final BufferMemory memory;
    private final FileKind kind;
    private final List<Integer> columnIds;
    private final List<DataType> types;
    private final int blockRows;
    private final List<Extent> extents = new ArrayList<>();
    private @Nullable Unfinished current;
    private @Nullable SortBuffer unsorted;
    private @Nullable Reordering reordering;

    public ExtentWriter(Scratch scratch, FileKind kind, List<Integer> columnIds, List<DataType> types) {
        this.scratch = scratch;
        this.memory = scratch.newBuffer();
        this.kind = kind;
        this.columnIds = columnIds;
        this.types = types;
        // A lookup decodes a whole block to find one entry.
        this.blockRows = Math.min(
                scratch.space().blockRowsFor(types.size()),
                kind == FileKind.INDEX ? MAX_INDEX_BLOCK_ROWS : Integer.MAX_VALUE);
    }

    /** Sorts each extent by the columns at these positions, if there are any. An extent then ends where its rows fill the buffer. */
    public ExtentWriter sortingBy(List<Integer> keyPositions) {
        unsorted = keyPositions.isEmpty()
                ? null
                : new SortBuffer(types, keyPositions, scratch.space().encoders(), scratch.newBuffer());
        return this;
    }

    /** Notes where sorting puts each row. */
    public ExtentWriter noting(Reordering reordering) {
        this.reordering = reordering;
        return this;
    }

    public void append(List<FlatVector> columns, int rowCount) {
        SortBuffer buffer = unsorted;
        if (buffer == null) {
            write(columns, rowCount);
            return;
        }
        int extentRows = scratch.space().extentRows();
        int done = 0;
        while (done < rowCount) {
            scratch.checkCancelled();
            int count = Math.min(rowCount - done, extentRows - buffer.rows());
            buffer.add(new Slice(columns, done, count));
            done += count;
            if (buffer.rows() == extentRows || buffer.isFull()) {
                writeSorted(buffer);
                endExtent(true);
            }
        }
    }

    private void writeSorted(SortBuffer buffer) {
        int rowCount = buffer.rows();
        write(buffer.drain(reordering), rowCount);
        buffer.giveBackMemory();
    }

    private void write(List<FlatVector> columns, int rowCount) {
        int done = 0;
        while (done < rowCount) {
            scratch.checkCancelled();
            Unfinished extent = current == null ? new Unfinished() : current;
            current = extent;
            int count = Math.min(
                    rowCount - done, Math.min(blockRows, scratch.space().extentRows() - extent.rows));
            extent.add(new Slice(columns, done, count));
            done += count;
            if (extent.rows == scratch.space().extentRows()
                    || extent.heldBytes > MAX_HELD_BYTES
                    || memory.isPressing(extent.heldBytes)) {
                endExtent(true);
            }
        }
    }

    /** The extents, in order; none if there were no rows. */
    public List<Extent> finish() {
        if (unsorted != null && unsorted.rows() > 0) {
            writeSorted(unsorted);
        }
        endExtent(false);
        return List.copyOf(extents);
    }

    private void endExtent(boolean full) {
        if (current != null) {
            extents.add(current.finish(full));
            current = null;
        }
    }

    private final class Unfinished {
        private final long id = scratch.space().newId();
        private final OpenFile file = scratch.create(kind.fileName(id));
        private final ChunkWriter chunks = new ChunkWriter(file, Framing.header(kind));
        private final List<ColumnWriter> writers = types.stream()
                .map(type -> new ColumnWriter(type, blockRows, kind != FileKind.INDEX))
                .toList();
        private final long fixedBytes = types.stream()
                .mapToLong(type -> ColumnWriter.fixedBytes(type.layout(), blockRows))
                .sum();
        private final List<Slice> waiting = new ArrayList<>();
        private long waitingBytes;
        private long heldBytes;
        private int rows;

        void add(Slice slice) {
            waiting.add(slice);
            waitingBytes += slice.retainedBytes();
            rows += slice.count();
            memory.resize(fixedBytes + waitingBytes + heldBytes);
            if (waitingBytes >= MAX_WAITING_BYTES || memory.isPressing(waitingBytes)) {
                encode(false);
                memory.resize(fixedBytes + heldBytes);
            }
        }

        private void encode(boolean last) {
            boolean worthSharing = (last ? heldBytes : 0) + waitingBytes >= SMALLEST_PARALLEL_BYTES;
            int lanes = worthSharing ? Runtime.getRuntime().availableProcessors() : 1;
            Crew.run(scratch.space().encoders(), lanes, writers.size(), (lane, column) -> {
                ColumnWriter writer = writers.get(column);
                waiting.forEach(slice -> writer.add(slice.columns().get(column), slice.from(), slice.count()));
                if (last) {
                    writer.endBlocks();
                }
            });
            waiting.clear();
            waitingBytes = 0;
            long held = writers.stream().mapToLong(ColumnWriter::heldBytes).sum();
            boolean crowded = !last && (held > MAX_HELD_BYTES || memory.isPressing(held));
            heldBytes = 0;
            for (ColumnWriter writer : writers) {
                if (crowded) {
                    writer.giveUpLargeDictionary();
                }
                writer.writeBlocks(chunks);
                heldBytes += writer.heldBytes();
            }
        }

        Extent finish(boolean full) {
            encode(true);
            Stored.ExtentFooter.Builder footer =
                    Stored.ExtentFooter.newBuilder().setRows(rows).setBlockRows(blockRows);
            for (int column = 0; column < writers.size(); column++) {
                footer.addColumnsBuilder()
                        .setId(columnIds.get(column))
                        .setType(TypeCodec.encode(types.get(column)))
                        .setDirectory(writers.get(column).writeDirectory(chunks));
            }
            Stored.Chunk footerChunk = chunks.add(footer.build().toByteArray());
            chunks.end(Extent.trailer(footerChunk));
            Stored.ExtentFile stored = Stored.ExtentFile.newBuilder()
                    .setId(id)
                    .setRows(rows)
                    .setBlockRows(blockRows)
                    .setFooter(footerChunk)
                    .setFull(full)
                    .build();
            Extent extent = new Extent(scratch.space(), kind, stored, file);
            scratch.finished(file, extent);
            memory.resize(0);
            return extent;
        }
    }
}
