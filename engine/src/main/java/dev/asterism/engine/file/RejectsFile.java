package dev.asterism.engine.file;

import dev.asterism.formats.file.BatchWriter;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.RejectedRow;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The bad rows of one load, as a CSV file that appears only if the load succeeds. */
public final class RejectsFile implements Consumer<RejectedRow>, AutoCloseable {
    private static final int BATCH_CHARACTERS = 256 << 10;
    private static final List<FileColumn> COLUMNS = Stream.of("file", "line", "column", "error", "row")
            .map(name -> new FileColumn(name, name.equals("line") ? DataType.BIGINT : DataType.VARCHAR, true))
            .toList();

    private final OutputFile file;
    private final boolean forSpreadsheet;
    private final WorkContext context;
    private final List<RejectedRow> pending = new ArrayList<>();
    private @Nullable BatchWriter writer;
    private long pendingCharacters;
    private long count;

    RejectsFile(OutputFile file, boolean forSpreadsheet, WorkContext context) {
        this.file = file;
        this.forSpreadsheet = forSpreadsheet;
        this.context = context;
    }

    @Override
    public void accept(RejectedRow row) {
        count++;
        pending.add(row);
        pendingCharacters += row.text().length() + row.problem().length();
        if (pendingCharacters >= BATCH_CHARACTERS) {
            try {
                writePending();
            } catch (IOException failure) {
                throw file.unwritable(failure);
            }
        }
    }

    /** Puts the file in its place, and returns how many rows it has. */
    public long publish() {
        try {
            writePending().finish();
            file.publish();
            return count;
        } catch (IOException failure) {
            throw file.unwritable(failure);
        }
    }

    private BatchWriter writePending() throws IOException {
        FileOptions options = FileOptions.of(Map.of("spreadsheet", String.valueOf(forSpreadsheet)));
        BatchWriter open =
                writer == null ? FileFormat.CSV.writer(file.stream(), "", COLUMNS, options, context) : writer;
        writer = open;
        List<VectorBuilder> columns = COLUMNS.stream()
                .map(column -> new VectorBuilder(column.type().layout(), pending.size()))
                .toList();
        for (RejectedRow row : pending) {
            List<@Nullable Object> values =
                    Arrays.asList(row.file(), row.line(), row.column(), row.problem(), row.text());
            for (int column = 0; column < COLUMNS.size(); column++) {
                Values.append(COLUMNS.get(column).type(), values.get(column), columns.get(column));
            }
        }
        open.write(Batch.of(
                pending.size(), columns.stream().map(VectorBuilder::build).toList()));
        pending.clear();
        pendingCharacters = 0;
        return open;
    }

    @Override
    public void close() {
        file.close();
    }
}
