package dev.asterism.formats.csv;

import com.google.protobuf.ByteString;
import dev.asterism.formats.chunk.ChunkWriter;
import dev.asterism.formats.chunk.Compression;
import dev.asterism.formats.file.BatchWriter;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.header.Footer;
import dev.asterism.formats.spelling.Spellings;
import dev.asterism.storage.text.ElementTexts;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Spells rows as UTF-8 CSV that this and other readers take back unchanged. */
public final class CsvWriter implements ChunkWriter.Spelling {
    /** What makes a spreadsheet take a cell for a formula. */
    private static final String FORMULA_STARTS = "=+-@\t\r\n＝＋－＠";

    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final HexFormat ESCAPED_BYTES =
            HexFormat.of().withPrefix("\\x").withUpperCase();

    private final List<FileColumn> columns;
    private final List<ValueFormatter> formatters;
    private final char delimiter;
    private final String quote;
    private final String nullText;
    private final boolean forSpreadsheet;
    /** Whether to spell and quote values as PostgreSQL does, for a reader that detects nothing. */
    private final boolean asPostgresql;

    private final ZoneId zone;
    /** A column in which empty quotes mean NULL, so that a row of NULLs need not look blank; -1 if there is none. */
    private final int typedColumn;

    private final boolean header;
    /** DuckDB reads binary values only so. PostgreSQL, whose statements name the format, reads them only as SQL has them. */
    private final boolean escapesEachByte;
    /** How many rows are nothing but delimiters. */
    private final AtomicLong blankRows = new AtomicLong();

    /** The file's name tells the compression, and a tab as the delimiter, unless the options do. */
    public static BatchWriter open(
            OutputStream file, String fileName, List<FileColumn> columns, FileOptions options, WorkContext context)
            throws IOException {
        options.allowOnly(
                "writing CSV",
                "FORMAT",
                "HEADER",
                "DELIMITER",
                "QUOTE",
                "NULL",
                "COMPRESSION",
                "SPREADSHEET",
                "AS_POSTGRESQL");
        CsvWriter spelling = new CsvWriter(fileName, columns, options, context);
        return new ChunkWriter(file, Compression.toWrite(fileName, options), columns, spelling, context);
    }

    private CsvWriter(String fileName, List<FileColumn> columns, FileOptions options, WorkContext context) {
        byte usualDelimiter = (byte) (fileName.matches("(?is).*\\.tsv(\\.\\w+)?") ? '\t' : ',');
        CsvOptions given = CsvOptions.of(options.without("SPREADSHEET").without("AS_POSTGRESQL"));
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
        this.nullText = Objects.requireNonNullElse(given.values().nullText(), "");
        this.forSpreadsheet = options.flag("SPREADSHEET").orElse(false);
        this.asPostgresql = options.flag("AS_POSTGRESQL").orElse(false);
        this.zone = context.timeZone();
        this.typedColumn = IntStream.range(0, columns.size())
                .filter(column -> !asPostgresql
                        && columns.size() > 1
                        && !Spellings.hasEmptyValue(columns.get(column).type()))
                .findFirst()
                .orElse(-1);
        this.escapesEachByte = !given.table().namedCsv();
        // PostgreSQL's statements, which name the format, expect no header.
        this.header = options.flag("HEADER")
                .orElse(forSpreadsheet || options.text("FORMAT").isEmpty());
    }

    @Override
    public String start() {
        StringBuilder text = new StringBuilder(forSpreadsheet ? BYTE_ORDER_MARK : "");
        for (int column = 0; header && column < columns.size(); column++) {
            appendText(text, columns.get(column).name(), false);
            text.append(column + 1 < columns.size() ? delimiter : '\n');
        }
        return text.toString();
    }

    @Override
    public List<String> notices() {
        return blankRows.get() == 0
                ? List.of()
                : List.of("%d of the rows are all NULL, and so look blank; load them with KEEP_BLANK_ROWS"
                        .formatted(blankRows.get()));
    }

    @Override
    public ByteString rows(FlatVector[] vectors, int count, boolean first) {
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < count; row++) {
            int start = text.length();
            for (int column = 0; column < vectors.length; column++) {
                appendValue(text, column, vectors[column], row);
                text.append(column + 1 < vectors.length ? delimiter : '\n');
            }
            if (text.length() - start == vectors.length && typedColumn >= 0) {
                text.insert(start + typedColumn, quote + quote);
            } else if (text.length() - start == vectors.length && vectors.length > 1) {
                blankRows.incrementAndGet();
            }
        }
        return ByteString.copyFromUtf8(text.toString());
    }

    private void appendValue(StringBuilder text, int column, FlatVector vector, int row) {
        // A minus sign makes a formula only of text.
        boolean isNumber = columns.get(column).type().kind().isNumeric();
        if (vector.isNull(row)) {
            text.append(nullText);
        } else if (asPostgresql) {
            String value = String.valueOf(ElementTexts.text(columns.get(column).type(), vector, row, zone));
            if (isNumber) {
                append(text, value, isAmbiguous(value));
            } else {
                appendText(text, value, false);
            }
        } else if (isNumber || !(vector instanceof BytesVector bytes)) {
            String value = formatters.get(column).format(vector, row);
            append(text, value, value.indexOf(delimiter) >= 0 || value.contains(quote) || value.equals(nullText));
        } else if (columns.get(column).type().kind() == TypeKind.VARBINARY && escapesEachByte) {
            appendText(text, ESCAPED_BYTES.formatHex(bytes.getBytes(row)), false);
        } else {
            String value = columns.get(column).type().kind().isText()
                    ? bytes.getString(row)
                    : formatters.get(column).format(vector, row);
            appendText(text, value, column == 0 && (value.equals(columns.get(0).name()) || Footer.mayBegin(value)));
        }
    }

    private void appendText(StringBuilder text, String value, boolean likeAside) {
        String visible = value.stripLeading();
        boolean formula = forSpreadsheet
                && !visible.isEmpty()
                && (FORMULA_STARTS.indexOf(value.charAt(0)) >= 0 || FORMULA_STARTS.indexOf(visible.charAt(0)) >= 0);
        append(
                text,
                formula ? "'" + value : value,
                formula || (asPostgresql ? isAmbiguous(value) : likeAside || needsQuotes(value)));
    }

    private boolean isAmbiguous(String value) {
        return value.equals(nullText)
                || (columns.size() == 1 && value.equals("\\."))
                || value.contains(quote)
                || value.chars().anyMatch(c -> c == delimiter || c == '\n' || c == '\r');
    }

    /** Quotes go around whatever a reader that detects the dialect could take for something else. */
    private boolean needsQuotes(String value) {
        if (value.isEmpty()
                || value.equals(nullText)
                || Spellings.isNullMarker(value)
                || value.startsWith("sep=")
                || value.startsWith("--")
                || value.startsWith("==")
                || (" '#<[{" + BYTE_ORDER_MARK).indexOf(value.charAt(0)) >= 0
                || value.endsWith(" ")
                || value.contains(quote)) {
            return true;
        }
        for (int at = 0; at < value.length(); at++) {
            char c = value.charAt(at);
            if (c < ' ' || c == delimiter || c == ',' || c == ';' || c == '|' || c == '"' || c == '\\') {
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
