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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the top of a file, up to its first row, and learns the shape of its records. */
final class Preamble {
    /** How many records may be a title, above a header that would otherwise be loaded as a row. */
    private static final int MAX_TITLE_RECORDS = 20;

    private final ChunkSplitter splitter;
    private final CsvOptions options;
    private final Charset encoding;
    private final ReadRequest request;
    private @Nullable Chunk rest;
    private long line = 1;
    private boolean mayStartWithHeader;
    private boolean spaceAfterDelimiter;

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
                    first != null && first.fieldCount() == columnOfField.size() + 1 && first.endsWithDelimiter(),
                    spaceAfterDelimiter);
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
            refuseLaterHeader();
            return inOrder;
        }
        int[] columnOfField = header.columnOfField(request.columnsListed(), options);
        spaceAfterDelimiter =
                columns.size() > 1 && IntStream.range(1, columns.size()).allMatch(first::startsWithSpace);
        skipTo(first.recordEnd(), first.linesRead());
        if (!header.namesMostColumns() && peek(skipBlanks) != null) {
            refuseLaterHeader();
        }
        return columnOfField;
    }

    private void refuseLaterHeader() {
        RecordScanner scanner = new RecordScanner(Objects.requireNonNull(rest), options, encoding);
        for (int record = 0; record < MAX_TITLE_RECORDS && advances(scanner); record++) {
            if (new HeaderMatch(scanner, request.columns()).namesEveryColumn()) {
                throw ambiguous(
                        scanner,
                        "looks like the real header; remove the lines above it, or use HEADER false if it is a row");
            }
        }
    }

    /** A malformed record is left for the parser, which reports faults in the order of the file. */
    private static boolean advances(RecordScanner scanner) {
        try {
            return scanner.next();
        } catch (BadRecord malformed) {
            return false;
        }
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
