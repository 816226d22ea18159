package dev.asterism.formats.csv;

import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.spelling.AmbiguousValue;
import dev.asterism.formats.spelling.Conventions;
import dev.asterism.formats.spelling.ValueReader;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.VectorBuilder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns one chunk into batches, on any one thread. */
final class ChunkParser {
    /**
     * What a chunk held.
     *
     * @param blankRows how many lines of nothing but delimiters were skipped
     * @param lastLabel the first field of its last row
     */
    record Parsed(
            List<Batch> batches,
            List<Rejected> rejected,
            Set<String> notes,
            int blankRows,
            @Nullable String lastLabel) {}

    record Rejected(BadRecord fault, String text) {}

    /**
     * What is the same for every chunk of a file.
     *
     * @param wanted the places among {@code columns} of each batch's columns
     */
    record Job(
            RecordShape shape,
            CsvOptions options,
            List<FileColumn> columns,
            List<Integer> wanted,
            Conventions conventions,
            boolean setsAside,
            WorkContext context) {}

    private final Job job;
    private final RecordScanner record;
    private final byte[] data;
    private final byte[] nullText;
    private final boolean spaced;
    // These arrays are indexed by the column of the batch.
    private final int[] fields;
    private final DataType[] types;
    private final ValueReader[] readers;
    private final int[] safeDigits;
    private final VectorBuilder[] builders;

    private final List<Batch> batches = new ArrayList<>();
    private final List<Rejected> rejected = new ArrayList<>();
    /** The rows of the builders that turned out bad after some of their values were appended. */
    private final BitSet spoiled = new BitSet();

    private int rows;
    private boolean mayBeHeader;
    private byte[] unescaped = {};

    ChunkParser(Job job, RecordScanner record, boolean first) {
        this.job = job;
        this.record = record;
        this.data = record.data();
        this.nullText = job.options().nullBytes();
        this.spaced = job.shape().layout().spaceAfterDelimiter();
        int[] fieldOfColumn = new int[job.columns().size()];
        for (int field = 0; field < job.shape().width(); field++) {
            int column = job.shape().columnOfField().get(field);
            if (column >= 0) {
                fieldOfColumn[column] = field;
            }
        }
        this.fields =
                job.wanted().stream().mapToInt(column -> fieldOfColumn[column]).toArray();
        this.types = job.wanted().stream()
                .map(column -> job.columns().get(column).type())
                .toArray(DataType[]::new);
        this.readers = job.wanted().stream()
                .map(column -> new ValueReader(
                        job.columns().get(column),
                        column,
                        job.conventions(),
                        job.options().nullText() == null,
                        job.context().timeZone()))
                .toArray(ValueReader[]::new);
        this.safeDigits = Arrays.stream(types).mapToInt(ChunkParser::safeDigits).toArray();
        this.builders = new VectorBuilder[fields.length];
        this.mayBeHeader = first && !job.shape().layout().hasHeader();
    }

    Parsed parse() {
        RecordShape shape = job.shape();
        int blankRows = 0;
        int labelStart = -1;
        int labelEnd = -1;
        while (record.next()) {
            if (shape.isGap(record, job.options())) {
                blankRows += record.fieldCount() > 1 ? 1 : 0;
                continue;
            }
            BadRecord fault = shape.faultOf(record);
            if (fault == null) {
                appendRow();
                labelStart = record.start(0);
                labelEnd = record.end(0);
            } else {
                reject(fault);
            }
            mayBeHeader = false;
            if (rows == job.context().batchRows()) {
                finishBatch();
            }
        }
        finishBatch();
        Set<String> notes = new LinkedHashSet<>();
        Arrays.stream(readers).forEach(reader -> notes.addAll(reader.notes()));
        String label =
                labelStart < 0 ? null : new String(data, labelStart, labelEnd - labelStart, StandardCharsets.UTF_8);
        return new Parsed(batches, rejected, notes, blankRows, label);
    }

    private void reject(BadRecord fault) {
        if (!job.setsAside()) {
            throw fault;
        }
        rejected.add(new Rejected(fault, record.recordText()));
    }

    private void startBatch() {
        int likeThisOne = record.recordsLikeThis();
        int expectedRows = Math.min(job.context().batchRows(), likeThisOne + likeThisOne / 4);
        Arrays.setAll(builders, column -> new VectorBuilder(types[column].layout(), expectedRows));
    }

    private void finishBatch() {
        if (rows > spoiled.cardinality()) {
            Batch batch = Batch.of(
                    rows, Arrays.stream(builders).map(VectorBuilder::build).toList());
            if (!spoiled.isEmpty()) {
                int[] kept = IntStream.range(0, rows)
                        .filter(row -> !spoiled.get(row))
                        .toArray();
                batch = batch.select(kept, kept.length).compact();
            }
            batches.add(batch);
        }
        spoiled.clear();
        rows = 0;
    }

    private void appendRow() {
        if (rows == 0) {
            startBatch();
        }
        int column = 0;
        try {
            for (; column < fields.length; column++) {
                int field = fields[column];
                int start = record.start(field, spaced);
                int end = record.end(field);
                if (start == end || end - start == nullText.length || record.isQuoted(field)) {
                    appendUnusual(column, start, end);
                } else {
                    append(column, start, end, false);
                }
            }
        } catch (AmbiguousValue ambiguous) {
            throw record.fault(ambiguous.state(), fields[column], ambiguous.getMessage());
        } catch (AsterismException failure) {
            reject(badValue(column, failure));
            spoiled.set(rows);
            for (; column < fields.length; column++) {
                builders[column].appendNull();
            }
        }
        rows++;
    }

    private void appendUnusual(int column, int start, int end) {
        int field = fields[column];
        boolean quoted = record.isQuoted(field);
        // Only text and binary have an empty value; for other types an empty field can mean nothing but NULL.
        boolean isNull = (start == end && builders[column].layout() != Layout.BYTES)
                || (!quoted && Arrays.equals(data, start, end, nullText, 0, nullText.length));
        if (isNull) {
            readers[column].appendNull(builders[column]);
        } else if (quoted && record.hasEscapes(field)) {
            if (unescaped.length < end - start) {
                unescaped = new byte[2 * (end - start)];
            }
            readers[column].append(unescaped, 0, record.unescape(field, unescaped), true, builders[column]);
        } else {
            append(column, start, end, quoted);
        }
    }

    /** Most fields of most large files are short whole numbers, which need none of the general parser's care. */
    private void append(int column, int start, int end, boolean quoted) {
        long number = end - start <= safeDigits[column] && start < end ? Words.digits(data, start, end - start) : -1;
        if (number >= 0) {
            builders[column].appendLong(number);
        } else {
            readers[column].append(data, start, end, quoted, builders[column]);
        }
    }

    /** How many digits, up to a word's, always fit an integer type; none for other types. */
    private static int safeDigits(DataType type) {
        return switch (type.kind()) {
            case TINYINT -> 2;
            case SMALLINT -> 4;
            case INTEGER, BIGINT -> Long.BYTES;
            default -> 0;
        };
    }

    private BadRecord badValue(int column, AsterismException failure) {
        if (failure.state() == SqlState.NOT_NULL_VIOLATION) {
            return record.fault(failure.state(), fields[column], failure.getMessage());
        }
        // A survey that the value set off may have failed, or been cancelled.
        boolean aboutValue =
                failure.state().code().startsWith("22") || failure.state() == SqlState.FEATURE_NOT_SUPPORTED;
        if (!aboutValue) {
            throw failure;
        }
        String value = record.text(fields[column]);
        String problem = failure.getMessage();
        if (!problem.contains(BadRecord.show(value.strip()))
                && !problem.contains(ValueParser.quote(value.strip()))
                && !problem.contains(ValueParser.quote(value))) {
            problem = "cannot load " + BadRecord.show(value) + ": " + problem;
        }
        return record.fault(
                failure.state(), fields[column], problem + Advice.forValue(value, types[column], mayBeHeader));
    }
}
