package dev.asterism.formats.parquet;

import dev.asterism.formats.file.BufferShare;
import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Reads some columns of one row group, a slice at a time. One thread uses it at a time. */
final class RowGroupCursor {
    /** Enough for the row groups that most writers make, so that they are decoded whole and side by side. */
    private static final int SLICE_BYTES = 16 << 20;

    /** A slice takes at most this share of the buffers, and one batch more. */
    private static final int SLICE_SHARE = 16;

    private static final int SLICE_BATCHES = 256;
    /** What the description of one column takes once it is parsed. */
    private static final int CHUNK_BYTES = 1 << 10;

    /** Consecutive rows, and the cursor that has those after them. */
    record Slice(List<Batch> batches, RowGroupCursor cursor, long reserved) {}

    private final ParquetFile file;
    private final Footer.Group place;
    private final List<ParquetField> columns;
    private final UnaryOperator<Batch> finish;
    private final WorkContext context;
    private final List<FieldCursor> cursors = new ArrayList<>();
    private final InputFile.Reading channel;
    /** For the pages in hand. The slices are reserved in the reader's share, since they outlive the cursor. */
    private final BufferShare memory;

    private final long sliceBytes;
    private @Nullable RowGroup group;
    private long rowsLeft;
    private int column;

    RowGroupCursor(
            ParquetFile file,
            Footer.Group place,
            List<ParquetField> columns,
            UnaryOperator<Batch> finish,
            WorkContext context) {
        this.finish = finish;
        this.file = file;
        this.place = place;
        this.memory = context.newShare();
        this.sliceBytes = Math.min(SLICE_BYTES, context.buffers().limit() / SLICE_SHARE);
        this.columns = columns;
        this.context = context;
        this.rowsLeft = place.rows();
        this.channel = ParquetFile.channel(file.file());
    }

    /** Gives one of its batches the columns of the scan. Only the thread that takes the rows may call it. */
    Batch finish(Batch batch) {
        return finish.apply(batch);
    }

    boolean isDone() {
        return rowsLeft == 0;
    }

    /** The share of the file's bytes that so many of its rows take. */
    long bytesOf(long rows) {
        return (long) ((double) rows / file.rows() * file.dataEnd());
    }

    /** About the most that reading one row group holds, by what this one has needed so far. */
    long footprint() {
        return memory.held() + 2 * sliceBytes;
    }

    /** The same before anything has been read: at worst, each column is one page. */
    long largestFootprint() {
        long pages = Math.max(place.bytes(), bytesOf(place.rows()));
        long leaves = columns.stream().mapToLong(field -> field.leaves().size()).sum();
        long ofCursors = (long) CHUNK_BYTES * place.chunks() + ColumnCursor.OWN_BYTES * leaves;
        return ofCursors + 2 * (Math.min(pages, Integer.MAX_VALUE) + sliceBytes);
    }

    Slice nextSlice(BufferShare slices) {
        List<Batch> batches = new ArrayList<>();
        long bytes = 0;
        while (!isDone() && bytes < sliceBytes && batches.size() < SLICE_BATCHES) {
            context.cancelCheck().run();
            Batch batch = nextBatch();
            batches.add(batch);
            long before = bytes;
            for (int channel = 0; channel < batch.columnCount(); channel++) {
                Vector vector = batch.column(channel);
                bytes += vector instanceof DictionaryVector
                        ? (long) Integer.BYTES * vector.size()
                        : vector.retainedBytes();
            }
            slices.change(bytes - before);
        }
        return new Slice(batches, this, bytes);
    }

    private Batch nextBatch() {
        try {
            if (group == null && !columns.isEmpty()) {
                memory.change((long) CHUNK_BYTES * place.chunks());
                Metadata.require(file.file().size() == file.size(), "it has changed since it was opened");
                group = place.read(channel);
            }
            long columnBytes = Math.max(Long.BYTES, sliceBytes / Math.max(1, columns.size()));
            int rows = (int) Math.min(Math.min(rowsLeft, context.batchRows()), columnBytes / Long.BYTES);
            for (column = 0; column < columns.size(); column++) {
                if (column == cursors.size()) {
                    cursors.add(open(columns.get(column), Objects.requireNonNull(group)));
                }
                rows = Math.min(rows, cursors.get(column).available(columnBytes));
            }
            List<Vector> vectors = new ArrayList<>();
            for (column = 0; column < columns.size(); column++) {
                vectors.add(cursors.get(column).read(rows));
            }
            rowsLeft -= rows;
            return Batch.of(rows, vectors);
        } catch (AsterismException failure) {
            throw new AsterismException(
                    failure.state(),
                    "%s, column %s: %s"
                            .formatted(file.file().name(), columns.get(column).name(), failure.getMessage()));
        } catch (IOException | RuntimeException failure) {
            throw file.file()
                    .damaged(
                            "in column %s, %s".formatted(columns.get(column).name(), ParquetFile.problem(failure)),
                            failure);
        }
    }

    private FieldCursor open(ParquetField field, RowGroup described) throws IOException {
        List<ColumnCursor> leaves = new ArrayList<>();
        for (ParquetColumn leaf : field.leaves()) {
            leaves.add(new ColumnCursor(channel, file.dataEnd(), leaf, described, memory));
        }
        return field instanceof NestedField nested
                ? new NestedCursor(nested, leaves, place.rows(), memory, context)
                : leaves.get(0);
    }

    void close() {
        memory.close();
        try {
            channel.close();
        } catch (IOException failure) {
            throw InputFile.unreadable(file.file().name(), failure);
        }
    }
}
