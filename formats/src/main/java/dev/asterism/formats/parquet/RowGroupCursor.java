package dev.asterism.formats.parquet;

import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.RowGroup;

/** Reads some columns of one row group, a slice at a time. One thread uses it at a time. */
final class RowGroupCursor {
    /** Enough for the row groups that most writers make, so that they are decoded whole and side by side. */
    private static final int SLICE_BYTES = 16 << 20;

    private static final int SLICE_BATCHES = 256;

    /** Consecutive rows, and the cursor that has those after them. */
    record Slice(List<Batch> batches, RowGroupCursor cursor) {}

    private final ParquetFile file;
    private final RowGroup group;
    private final List<ParquetColumn> columns;
    private final WorkContext context;
    private final List<ColumnCursor> cursors = new ArrayList<>();
    private final InputFile.Reading channel;
    private long rowsLeft;
    private int column;

    RowGroupCursor(ParquetFile file, RowGroup group, List<ParquetColumn> columns, WorkContext context) {
        this.file = file;
        this.group = group;
        this.columns = columns;
        this.context = context;
        this.rowsLeft = group.num_rows;
        this.channel = ParquetFile.channel(file.file());
    }

    boolean isDone() {
        return rowsLeft == 0;
    }

    /** The share of the file's bytes that so many of its rows take. */
    long bytesOf(long rows) {
        return (long) ((double) rows / file.rows() * file.dataEnd());
    }

    Slice nextSlice() {
        List<Batch> batches = new ArrayList<>();
        long bytes = 0;
        while (!isDone() && bytes < SLICE_BYTES && batches.size() < SLICE_BATCHES) {
            context.cancelCheck().run();
            Batch batch = nextBatch();
            batches.add(batch);
            for (int channel = 0; channel < batch.columnCount(); channel++) {
                Vector vector = batch.column(channel);
                bytes += vector instanceof DictionaryVector
                        ? (long) Integer.BYTES * vector.size()
                        : vector.retainedBytes();
            }
        }
        return new Slice(batches, this);
    }

    private Batch nextBatch() {
        try {
            int rows = (int) Math.min(rowsLeft, context.batchRows());
            for (column = 0; column < columns.size(); column++) {
                if (column == cursors.size()) {
                    cursors.add(new ColumnCursor(channel, file.dataEnd(), columns.get(column), group));
                }
                rows = Math.min(rows, cursors.get(column).available());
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

    void close() {
        try {
            channel.close();
        } catch (IOException failure) {
            throw InputFile.unreadable(file.file().name(), failure);
        }
    }
}
