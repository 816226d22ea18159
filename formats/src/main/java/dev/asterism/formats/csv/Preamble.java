package dev.asterism.formats.csv;

import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.ReadRequest;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.Rows;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the top of a file, up to its first row, and learns the shape of its records. */
final class Preamble {
    private final ChunkSplitter splitter;
    private final CsvOptions options;
    private final Charset encoding;
    private final ReadRequest request;
    private @Nullable Chunk rest;
    private long line = 1;
    private boolean mayStartWithHeader;

    Preamble(ChunkSplitter splitter, CsvOptions options, Charset encoding, ReadRequest request) {
        this.splitter = splitter;
        this.options = options;
        this.encoding = encoding;
        this.request = request;
    }

    RecordShape read() throws IOException {
        try {
            List<Integer> columnOfField = Arrays.stream(readHeader()).boxed().toList();
            RecordScanner first = peek(request.columns().size() > 1);
            return new RecordShape(
                    columnOfField,
                    first != null && first.fieldCount() == columnOfField.size() + 1 && first.endsWithDelimiter());
        } catch (BadRecord fault) {
            throw fault.locate(request.fileName(), line, List.of());
        }
    }

    /** What is left of the chunk that holds the first row. */
    @Nullable
    Chunk rest() {
        return rest;
    }

    /** The line at which {@link #rest} begins. */
    long line() {
        return line;
    }

    /** Tells whether the first row is taken for data only because nobody said otherwise. */
    boolean mayStartWithHeader() {
        return mayStartWithHeader;
    }

    private int[] readHeader() throws IOException {
        List<FileColumn> columns = request.columns();
        int[] inOrder = Rows.range(0, columns.size());
        // In a file of one column a blank line is a row.
        boolean skipBlanks = columns.size() > 1;
        RecordScanner first = peek(skipBlanks || options.header() == CsvOptions.Header.PRESENT);
        if (first == null || options.header() == CsvOptions.Header.ABSENT) {
            return inOrder;
        }
        HeaderMatch header = new HeaderMatch(first, columns);
        if (options.header() == CsvOptions.Header.DETECT && !header.namesEveryColumn()) {
            if (header.namesMostColumns()) {
                throw ambiguous(
                        first, "looks like a header but does not name every column; use HEADER true or HEADER false");
            }
            mayStartWithHeader = true;
            return inOrder;
        }
        int[] columnOfField = header.columnOfField(request.columnsListed(), options);
        skipTo(first.recordEnd(), first.linesRead());
        RecordScanner second = header.namesMostColumns() ? null : peek(skipBlanks);
        if (second != null && new HeaderMatch(second, columns).namesEveryColumn()) {
            throw ambiguous(second, "looks like the real header; remove the lines above it");
        }
        return columnOfField;
    }

    private static BadRecord ambiguous(RecordScanner record, String problem) {
        return record.fault(
                SqlState.BAD_FILE_FORMAT, BadRecord.NO_FIELD, BadRecord.show(record.firstLine()) + " " + problem);
    }

    /** A scanner on the next record, which stays in {@link #rest}. */
    private @Nullable RecordScanner peek(boolean skipBlanks) throws IOException {
        while (true) {
            Chunk chunk = rest == null ? splitter.next() : rest;
            if (chunk == null) {
                return null;
            }
            RecordScanner scanner = new RecordScanner(chunk, options, encoding);
            while (scanner.next()) {
                if (!skipBlanks || !scanner.isBlank()) {
                    rest = chunk;
                    return scanner;
                }
            }
            rest = null;
            line += scanner.linesRead();
        }
    }

    private void skipTo(int position, int lines) {
        rest = Objects.requireNonNull(rest).startingAt(position);
        line += lines;
    }
}
