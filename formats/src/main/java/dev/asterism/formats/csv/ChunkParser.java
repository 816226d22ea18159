package dev.asterism.formats.csv;

import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.row.BadRecord;
import dev.asterism.formats.row.ParsedRows;
import dev.asterism.formats.spelling.AmbiguousValue;
import dev.asterism.formats.spelling.Conventions;
import dev.asterism.formats.spelling.Spellings;
import dev.asterism.formats.spelling.ValueOptions;
import dev.asterism.formats.spelling.ValueReader;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Turns one chunk into batches, on any one thread. */
final class ChunkParser {
    /**
     * What is the same for every chunk of a file.
     *
     * @param wanted the places among {@code columns} of each batch's columns
     */
    record Job(
            RecordShape shape,
            List<FileColumn> columns,
            List<Integer> wanted,
            Conventions conventions,
            boolean setsAside,
            WorkContext context) {}

    private final ChunkRows source;
    private final RecordScanner record;
    private final byte[] data;
    private final byte[] nullText;
    private final PostgresDoubt doubt;
    private final ParsedRows rows;
    // These arrays are indexed by the column of the batch.
    private final int[] fields;
    private final DataType[] types;
    private final ValueReader[] readers;
    /** The greatest {@link RecordScanner#number} that can be appended as it is; -1 if none can. */
    private final long[] greatestNumber;
    /** The most bytes that surely fit a column of text; 0 for other columns. */
    private final int[] longestText;

    private final VectorBuilder[] builders;
    /** The fields that {@link #doubt} is about. */
    private final int[] doubtedFields;

    private boolean mayBeHeader;
    private byte[] unescaped = {};

    ChunkParser(Job job, ChunkRows source) {
        FileLayout layout = job.shape().layout();
        ValueOptions options = layout.options().values();
        List<FileColumn> columns = job.wanted().stream().map(job.columns()::get).toList();
        this.source = source;
        this.record = source.record();
        this.data = record.data();
        this.nullText = options.nullBytes();
        this.doubt = layout.doubt();
        this.rows = new ParsedRows(columns, job.context().batchRows(), job.setsAside());
        int[] fieldOfColumn = new int[job.columns().size()];
        for (int field = 0; field < job.shape().width(); field++) {
            int column = job.shape().columnOfField().get(field);
            if (column >= 0) {
                fieldOfColumn[column] = field;
            }
        }
        this.fields =
                job.wanted().stream().mapToInt(column -> fieldOfColumn[column]).toArray();
        this.types = columns.stream().map(FileColumn::type).toArray(DataType[]::new);
        this.readers = job.wanted().stream()
                .map(column -> new ValueReader(
                        job.columns().get(column),
                        column,
                        job.conventions(),
                        options.guessesNulls(),
                        job.context().timeZone()))
                .toArray(ValueReader[]::new);
        boolean numberMeansNull = nullText.length > 0 && Character.isDigit(nullText[0]);
        this.greatestNumber = Arrays.stream(types)
                .mapToLong(type -> numberMeansNull ? -1 : greatestNumber(type))
                .toArray();
        this.longestText = Arrays.stream(types)
                .mapToInt(type ->
                        !type.kind().isText() ? 0 : type.precision() == 0 ? Integer.MAX_VALUE : type.precision())
                .toArray();
        this.builders = new VectorBuilder[fields.length];
        this.doubtedFields = IntStream.range(0, fields.length)
                .filter(column -> doubt.exists()
                        && types[column].layout() == Layout.BYTES
                        && !types[column].kind().isNumeric())
                .map(column -> fields[column])
                .toArray();
        this.mayBeHeader = source.isFirstChunk() && !layout.hasHeader();
    }

    ParsedRows parse() {
        while (source.next()) {
            BadRecord fault = source.fault();
            if (fault == null) {
                appendRow();
            } else {
                rows.reject(fault, record.recordText());
            }
            mayBeHeader = false;
        }
        Arrays.stream(readers).forEach(reader -> rows.note(reader.notes()));
        rows.skip(source.skipped());
        return rows.finish();
    }

    private void appendRow() {
        if (rows.needsBatch()) {
            int likeThisOne = record.recordsLikeThis();
            rows.startBatch(likeThisOne + likeThisOne / 4);
            Arrays.setAll(builders, rows::builder);
        }
        int fieldCount = record.fieldCount();
        for (int field : doubtedFields) {
            if (field < fieldCount) {
                doubt.check(record, field);
            }
        }
        int column = 0;
        try {
            for (; column < fields.length; column++) {
                int field = fields[column];
                if (field >= fieldCount) {
                    readers[column].appendNull(builders[column]);
                } else if (record.number(field) <= greatestNumber[column]) {
                    builders[column].appendLong(record.number(field));
                } else {
                    append(column, field);
                }
            }
            rows.endRow(record.linesBefore());
        } catch (AmbiguousValue ambiguous) {
            throw BadRecord.ofDoubt(ambiguous, record.linesBefore(), fields[column]);
        } catch (AsterismException failure) {
            String value = fields[column] < fieldCount ? record.text(fields[column]) : "";
            String advice = Advice.forValue(value, types[column], mayBeHeader);
            rows.rejectRow(
                    BadRecord.ofValue(record.linesBefore(), fields[column], value, failure, advice),
                    record.recordText());
        }
    }

    private void append(int column, int field) {
        int start = record.start(field);
        int end = record.end(field);
        if (start == end || end - start == nullText.length || record.isQuoted(field)) {
            appendUnusual(column, field, start, end);
        } else if (end - start <= longestText[column]
                && data[end - 1] != ' '
                && !Spellings.mayBeNullMarker(data, start, end)) {
            // The scanner has checked the encoding.
            builders[column].appendBytes(data, start, end);
        } else {
            readers[column].append(data, start, end, false, builders[column]);
        }
    }

    private void appendUnusual(int column, int field, int start, int end) {
        boolean quoted = record.isQuoted(field);
        boolean isNull = (start == end && !Spellings.hasEmptyValue(types[column]))
                || (!quoted && Arrays.equals(data, start, end, nullText, 0, nullText.length));
        if (isNull) {
            readers[column].appendNull(builders[column]);
        } else if (quoted && record.hasEscapes(field)) {
            if (unescaped.length < end - start) {
                unescaped = new byte[2 * (end - start)];
            }
            readers[column].append(unescaped, 0, record.unescape(field, unescaped), true, builders[column]);
        } else {
            readers[column].append(data, start, end, quoted, builders[column]);
        }
    }

    private static long greatestNumber(DataType type) {
        return type.kind().isInteger() ? (long) Math.pow(10, ValueReader.safeDigits(type)) - 1 : -1;
    }
}
