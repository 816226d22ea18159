package dev.asterism.formats.chunk;

import com.google.protobuf.ByteString;
import dev.asterism.formats.file.BatchWriter;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.storage.parallel.OrderedResults;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;

/** Writes rows as text. Batches are formatted in parallel. */
public final class ChunkWriter implements BatchWriter {
    /** A batch is formatted in pieces of about this many values. */
    private static final int PIECE_VALUES = 1 << 17;

    /** How a format spells a file. */
    public interface Spelling {
        String start();

        /** The text of some rows. Several threads may ask at once. */
        ByteString rows(FlatVector[] columns, int count, boolean first) throws IOException;

        default String end() {
            return "";
        }

        /** What a person should know once the rows are written. */
        default List<String> notices() {
            return List.of();
        }
    }

    private record Piece(ByteString text, long reserved) {}

    private final OutputStream out;
    private final List<FileColumn> columns;
    private final Spelling spelling;
    private final OrderedResults<Piece> formatting;
    private final WorkContext context;
    private boolean started;

    public ChunkWriter(
            OutputStream file,
            Compression compression,
            List<FileColumn> columns,
            Spelling spelling,
            WorkContext context)
            throws IOException {
        this.out = compression.compress(file);
        this.columns = columns;
        this.spelling = spelling;
        this.formatting = context.newTasks();
        this.context = context;
        out.write(spelling.start().getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void write(Batch batch) throws IOException {
        int step = Math.max(1, PIECE_VALUES / Math.max(1, columns.size()));
        for (int from = 0; from < batch.rowCount(); from += step) {
            Batch rows =
                    batch.slice(from, Math.min(step, batch.rowCount() - from)).compact();
            long bytes = memoryFor(rows);
            while (formatting.size() > context.threads()
                    || (formatting.size() > 0 && !context.buffers().hasRoom(bytes))) {
                writeOldest();
            }
            context.buffers().change(bytes);
            boolean first = !started;
            started = true;
            formatting.add(() -> {
                FlatVector[] vectors = IntStream.range(0, columns.size())
                        .mapToObj(rows::flatColumn)
                        .toArray(FlatVector[]::new);
                return new Piece(spelling.rows(vectors, rows.rowCount(), first), bytes);
            });
        }
    }

    /** The values, and their text as it is built and as it is encoded. Binary values take four characters a byte. */
    private long memoryFor(Batch rows) {
        long bytes = 0;
        for (int column = 0; column < columns.size(); column++) {
            long copies = columns.get(column).type().kind() == TypeKind.VARBINARY ? 20 : 6;
            bytes += copies * rows.column(column).retainedBytes();
        }
        return bytes;
    }

    @Override
    public List<String> finish() throws IOException {
        while (formatting.size() > 0) {
            writeOldest();
        }
        out.write(spelling.end().getBytes(StandardCharsets.UTF_8));
        out.close();
        return spelling.notices();
    }

    private void writeOldest() throws IOException {
        Piece piece = formatting.take();
        piece.text().writeTo(out);
        context.buffers().change(-piece.reserved());
    }
}
