package dev.asterism.formats.csv;

import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.ReadRequest;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Turns one chunk into batches, on any one thread. */
final class ChunkParser {
    /** A chunk's rows, and how many lines it had. */
    record Parsed(List<Batch> batches, int lines) {}

    private static final Set<TypeKind> DATED = Set.of(TypeKind.DATE, TypeKind.TIMESTAMP, TypeKind.TIMESTAMP_TZ);

    private final Chunk chunk;
    private final RecordScanner record;
    private final CsvOptions options;
    private final RecordShape shape;
    private final int batchRows;
    private final byte[] nullText;
    // The arrays from here on are indexed by field.
    private final FileColumn[] columns;
    private final ValueParser[] parsers;
    private final int[] safeDigits;
    private final boolean[] hasDate;
    private final VectorBuilder[] builders;

    private boolean mayBeHeader;
    private byte[] unescaped = {};

    ChunkParser(
            Chunk chunk,
            CsvOptions options,
            Charset encoding,
            RecordShape shape,
            ReadRequest request,
            boolean mayStartWithHeader) {
        this.chunk = chunk;
        this.record = new RecordScanner(chunk, options, encoding);
        this.options = options;
        this.shape = shape;
        this.batchRows = request.batchRows();
        this.nullText = options.nullText().getBytes(StandardCharsets.UTF_8);
        this.columns =
                shape.columnOfField().stream().map(request.columns()::get).toArray(FileColumn[]::new);
        this.parsers = Arrays.stream(columns)
                .map(column -> ValueParser.of(column.type(), request.timeZone()))
                .toArray(ValueParser[]::new);
        this.safeDigits =
                Arrays.stream(columns).mapToInt(ChunkParser::safeDigits).toArray();
        this.hasDate = new boolean[columns.length];
        for (int field = 0; field < columns.length; field++) {
            hasDate[field] = DATED.contains(columns[field].type().kind());
        }
        this.builders = new VectorBuilder[columns.length];
        this.mayBeHeader = mayStartWithHeader;
    }

    Parsed parse() {
        List<Batch> batches = new ArrayList<>();
        int rows = 0;
        while (record.next()) {
            if (columns.length > 1 && record.isBlank()) {
                continue;
            }
            checkFieldCount();
            if (rows == 0) {
                startBatch();
            }
            appendRow();
            mayBeHeader = false;
            if (++rows == batchRows) {
                batches.add(finishBatch(rows));
                rows = 0;
            }
        }
        if (rows > 0) {
            batches.add(finishBatch(rows));
        }
        return new Parsed(batches, record.linesRead());
    }

    private void startBatch() {
        int likeThisOne = (chunk.to - record.recordStart()) / (record.recordEnd() - record.recordStart());
        int expectedRows = Math.min(batchRows, likeThisOne + likeThisOne / 4);
        Arrays.setAll(builders, field -> new VectorBuilder(columns[field].type().layout(), expectedRows));
    }

    private Batch finishBatch(int rows) {
        FlatVector[] vectors = new FlatVector[builders.length];
        for (int field = 0; field < builders.length; field++) {
            vectors[shape.columnOfField().get(field)] = builders[field].build();
        }
        return Batch.of(rows, vectors);
    }

    private void checkFieldCount() {
        boolean trailing = shape.trailingDelimiter() && record.endsWithDelimiter();
        int found = record.fieldCount() - (trailing ? 1 : 0);
        if (found != columns.length) {
            throw record.fault(
                    SqlState.BAD_FILE_FORMAT,
                    found < columns.length ? found : BadRecord.NO_FIELD,
                    "expected %d %s but found %d in %s%s"
                            .formatted(
                                    columns.length,
                                    columns.length == 1 ? "field" : "fields",
                                    found,
                                    BadRecord.show(record.firstLine()),
                                    Advice.forFieldCount(record, columns.length, options)));
        }
        if (trailing != shape.trailingDelimiter()) {
            throw record.fault(
                    SqlState.BAD_FILE_FORMAT,
                    BadRecord.NO_FIELD,
                    "the first row ends with one delimiter more than " + BadRecord.show(record.firstLine()));
        }
    }

    private void appendRow() {
        int field = 0;
        try {
            for (; field < columns.length; field++) {
                int start = record.start(field);
                int end = record.end(field);
                if (shape.spaceAfterDelimiter() && field > 0 && record.startsWithSpace(field)) {
                    start++;
                }
                if (start == end || end - start == nullText.length || record.isQuoted(field)) {
                    appendUnusual(field, start, end);
                } else {
                    append(field, start, end);
                }
            }
        } catch (AsterismException failure) {
            throw badValue(field, failure);
        }
    }

    private void appendUnusual(int field, int start, int end) {
        boolean quoted = record.isQuoted(field);
        // Only text and binary have an empty value; for other types an empty field can mean nothing but NULL.
        boolean isNull = (start == end && builders[field].layout() != Layout.BYTES)
                || (!quoted && Arrays.equals(chunk.data, start, end, nullText, 0, nullText.length));
        if (isNull) {
            if (!columns[field].nullable()) {
                throw record.fault(
                        SqlState.NOT_NULL_VIOLATION, field, "the column is NOT NULL, and the row has no value for it");
            }
            builders[field].appendNull();
        } else if (quoted && record.hasEscapes(field)) {
            if (unescaped.length < end - start) {
                unescaped = new byte[2 * (end - start)];
            }
            parsers[field].append(unescaped, 0, record.unescape(field, unescaped), builders[field]);
        } else {
            append(field, start, end);
        }
    }

    /** Most fields of most large files are short whole numbers, which need none of the general parser's care. */
    private void append(int field, int start, int end) {
        long number =
                end - start <= safeDigits[field] && start < end ? Words.digits(chunk.data, start, end - start) : -1;
        if (number >= 0) {
            builders[field].appendLong(number);
        } else if (hasDate[field] && !DateOrder.startsWithYear(chunk.data, start, end)) {
            parsers[field].append(options.dateOrder().monthFirst(record.text(field)), builders[field]);
        } else {
            parsers[field].append(chunk.data, start, end, builders[field]);
        }
    }

    /** How many digits, up to a word's, always fit an integer type; none for other types. */
    private static int safeDigits(FileColumn column) {
        return switch (column.type().kind()) {
            case TINYINT -> 2;
            case SMALLINT -> 4;
            case INTEGER, BIGINT -> Long.BYTES;
            default -> 0;
        };
    }

    private BadRecord badValue(int field, AsterismException failure) {
        String value = record.text(field);
        String problem = failure.getMessage();
        if (!problem.contains(BadRecord.show(value))
                && !problem.contains(ValueParser.quote(value.strip()))
                && !problem.contains(ValueParser.quote(value))) {
            problem = "cannot load " + BadRecord.show(value) + ": " + problem;
        }
        return record.fault(failure.state(), field, problem + Advice.forValue(value, mayBeHeader));
    }
}
