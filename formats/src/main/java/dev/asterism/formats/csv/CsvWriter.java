package dev.asterism.formats.csv;

import com.google.protobuf.ByteString;
import dev.asterism.formats.file.BatchWriter;
import dev.asterism.formats.file.Buffers;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.spelling.Spellings;
import dev.asterism.storage.parallel.OrderedResults;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Writes rows as UTF-8 CSV that this and other readers take back unchanged. Batches are formatted in parallel. */
public final class CsvWriter implements BatchWriter {
    /** What makes a spreadsheet take a cell for a formula. */
    private static final String FORMULA_STARTS = "=+-@\t\r\n＝＋－＠";

    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final HexFormat ESCAPED_BYTES =
            HexFormat.of().withPrefix("\\x").withUpperCase();

    /** A batch is formatted in pieces of about this many values. */
    private static final int PIECE_VALUES = 1 << 17;

    /** Formatted rows, and how many of them are nothing but delimiters. */
    private record Lines(ByteString text, int blankRows, long reserved) {}

    private final OutputStream out;
    private final List<FileColumn> columns;
    private final List<ValueFormatter> formatters;
    private final char delimiter;
    private final String quote;
    private final String nullText;
    private final boolean forSpreadsheet;
    /** A column in which empty quotes mean NULL, so that a row of NULLs need not look blank; -1 if there is none. */
    private final int typedColumn;

    private final OrderedResults<Lines> formatting;
    private final int threads;
    private final Buffers buffers;
    private long blankRows;

    /** The file's name tells the compression, and a tab as the delimiter, unless the options do. */
    public CsvWriter(
            OutputStream file, String fileName, List<FileColumn> columns, FileOptions options, WorkContext context)
            throws IOException {
        options.allowOnly(
                "writing CSV", "FORMAT", "HEADER", "DELIMITER", "QUOTE", "NULL", "COMPRESSION", "SPREADSHEET");
        byte usualDelimiter = (byte) (fileName.matches("(?is).*\\.tsv(\\.\\w+)?") ? '\t' : ',');
        CsvOptions given = CsvOptions.of(options.without("SPREADSHEET"));
        Dialect dialect = given.dialect(Objects.requireNonNullElse(given.delimiter(), usualDelimiter));
        given.check(dialect);
        if (dialect.quote() == Dialect.NO_QUOTE) {
            throw FileOptions.invalid("QUOTE cannot be empty when writing, since some values need quotes");
        }
        this.columns = columns;
        this.formatters = columns.stream()
                .map(column -> ValueFormatter.of(column.type(), context.timeZone()))
                .toList();
        this.delimiter = (char) dialect.delimiter();
        this.quote = Character.toString(dialect.quote());
        this.nullText = Objects.requireNonNullElse(given.nullText(), "");
        this.forSpreadsheet = options.flag("SPREADSHEET").orElse(false);
        this.typedColumn = IntStream.range(0, columns.size())
                .filter(column ->
                        columns.size() > 1 && columns.get(column).type().layout() != Layout.BYTES)
                .findFirst()
                .orElse(-1);
        this.formatting = context.newTasks();
        this.buffers = context.buffers();
        this.threads = context.threads();
        this.out = options.choice("COMPRESSION", List.of(Compression.values()))
                .orElse(Compression.forName(fileName))
                .compress(file);
        // PostgreSQL's statements, which name the format, expect no header.
        writeStart(options.flag("HEADER")
                .orElse(forSpreadsheet || options.text("FORMAT").isEmpty()));
    }

    private void writeStart(boolean header) throws IOException {
        StringBuilder text = new StringBuilder(forSpreadsheet ? BYTE_ORDER_MARK : "");
        for (int column = 0; header && column < columns.size(); column++) {
            appendText(text, columns.get(column).name());
            text.append(column + 1 < columns.size() ? delimiter : '\n');
        }
        out.write(text.toString().getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void write(Batch batch) throws IOException {
        int step = Math.max(1, PIECE_VALUES / Math.max(1, columns.size()));
        for (int from = 0; from < batch.rowCount(); from += step) {
            Batch rows =
                    batch.slice(from, Math.min(step, batch.rowCount() - from)).compact();
            long bytes = memoryFor(rows);
            while (formatting.size() > threads || (formatting.size() > 0 && !buffers.hasRoom(bytes))) {
                writeOldest();
            }
            buffers.change(bytes);
            formatting.add(() -> format(rows, bytes));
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
        out.close();
        return blankRows == 0
                ? List.of()
                : List.of("%d of the rows are all NULL, and so look blank; load them with KEEP_BLANK_ROWS"
                        .formatted(blankRows));
    }

    private void writeOldest() throws IOException {
        Lines lines = formatting.take();
        lines.text().writeTo(out);
        buffers.change(-lines.reserved());
        blankRows += lines.blankRows();
    }

    private Lines format(Batch batch, long reserved) {
        FlatVector[] vectors =
                IntStream.range(0, columns.size()).mapToObj(batch::flatColumn).toArray(FlatVector[]::new);
        StringBuilder text = new StringBuilder();
        int blank = 0;
        for (int row = 0; row < batch.rowCount(); row++) {
            int start = text.length();
            for (int column = 0; column < vectors.length; column++) {
                appendValue(text, column, vectors[column], row);
                text.append(column + 1 < vectors.length ? delimiter : '\n');
            }
            if (text.length() - start == vectors.length && typedColumn >= 0) {
                text.insert(start + typedColumn, quote + quote);
            } else if (text.length() - start == vectors.length && vectors.length > 1) {
                blank++;
            }
        }
        return new Lines(ByteString.copyFromUtf8(text.toString()), blank, reserved);
    }

    private void appendValue(StringBuilder text, int column, FlatVector vector, int row) {
        if (vector.isNull(row)) {
            text.append(nullText);
        } else if (!(vector instanceof BytesVector bytes)) {
            String value = formatters.get(column).format(vector, row);
            append(text, value, value.indexOf(delimiter) >= 0 || value.contains(quote) || value.equals(nullText));
        } else if (columns.get(column).type().kind() == TypeKind.VARBINARY) {
            appendText(text, ESCAPED_BYTES.formatHex(bytes.getBytes(row)));
        } else {
            appendText(text, bytes.getString(row));
        }
    }

    private void appendText(StringBuilder text, String value) {
        String visible = value.stripLeading();
        boolean formula = forSpreadsheet
                && !visible.isEmpty()
                && (FORMULA_STARTS.indexOf(value.charAt(0)) >= 0 || FORMULA_STARTS.indexOf(visible.charAt(0)) >= 0);
        append(text, formula ? "'" + value : value, formula || needsQuotes(value));
    }

    /** Quotes go around whatever a reader that detects the dialect could take for something else. */
    private boolean needsQuotes(String value) {
        if (value.isEmpty()
                || value.equals(nullText)
                || Spellings.isNullMarker(value)
                || value.startsWith("sep=")
                || (" '" + BYTE_ORDER_MARK).indexOf(value.charAt(0)) >= 0
                || value.endsWith(" ")
                || value.contains(quote)) {
            return true;
        }
        for (int at = 0; at < value.length(); at++) {
            char c = value.charAt(at);
            if (c < ' ' || c == delimiter || c == ',' || c == ';' || c == '|' || c == '"') {
                return true;
            }
        }
        return false;
    }

    private void append(StringBuilder text, String value, boolean quoted) {
        if (quoted) {
            text.append(quote).append(value.replace(quote, quote + quote)).append(quote);
        } else {
            text.append(value);
        }
    }
}
