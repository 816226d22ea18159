package dev.asterism.formats.xlsx;

import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.row.BadRecord;
import dev.asterism.formats.row.Origin;
import dev.asterism.formats.row.ParsedRows;
import dev.asterism.formats.row.Pass;
import dev.asterism.formats.spelling.AmbiguousValue;
import dev.asterism.formats.spelling.Conventions;
import dev.asterism.formats.spelling.ValueOptions;
import dev.asterism.formats.spelling.ValueReader;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one sheet into batches. Its XML is one stream, so one thread does all the work. */
final class SheetPass implements Pass<ParsedRows> {
    private static final int PIECE_BYTES = 1 << 20;
    private static final int FIRST_ROWS = 64;
    /** Of the numbers without a format, these take only such as 20240131. */
    private static final Set<TypeKind> TIMES =
            EnumSet.of(TypeKind.DATE, TypeKind.TIME, TypeKind.TIMESTAMP, TypeKind.TIMESTAMP_TZ, TypeKind.INTERVAL);

    private final XlsxTable.Part part;
    private final List<FileColumn> columns;
    private final int[] fields;
    /** For cells of text, and for the others, which have one spelling. */
    private final List<ValueReader> spelled = new ArrayList<>();

    private final List<ValueReader> plain = new ArrayList<>();
    private final @Nullable String nullText;
    private final boolean setsAside;
    private final WorkContext context;
    private final TableRows source;
    private boolean ended;

    /** The wanted places among the table's columns are those of each batch. */
    SheetPass(
            XlsxTable.Part part,
            List<FileColumn> all,
            List<Integer> wanted,
            Conventions conventions,
            ValueOptions options,
            boolean setsAside,
            WorkContext context) {
        this.part = part;
        this.columns = wanted.stream().map(all::get).toList();
        this.fields = wanted.stream().mapToInt(part.columnOfField()::indexOf).toArray();
        for (int place : wanted) {
            spelled.add(
                    new ValueReader(all.get(place), place, conventions, options.guessesNulls(), context.timeZone()));
            plain.add(new ValueReader(all.get(place), place, Conventions.PLAIN, false, context.timeZone()));
        }
        this.nullText = options.nullText();
        this.setsAside = setsAside;
        this.context = context;
        this.source = new TableRows(part.layout(), context);
    }

    @Override
    public @Nullable ParsedRows next() {
        if (ended) {
            return null;
        }
        ParsedRows rows = new ParsedRows(columns, context.batchRows(), setsAside);
        try {
            for (long bytes = 0; bytes < PIECE_BYTES && !ended; ) {
                SheetRow row = source.next();
                ended = row == null;
                if (row != null) {
                    append(row, rows);
                    bytes += TableRows.size(row) + Long.BYTES * (1L + columns.size());
                }
            }
        } catch (BadRecord fault) {
            throw fault.locate(origin(), line());
        }
        if (ended) {
            Stream.concat(spelled.stream(), plain.stream()).forEach(reader -> rows.note(reader.notes()));
            rows.skip(source.skipped());
            context.bytesRead().accept(part.layout().book().file().size());
        }
        return rows.finish();
    }

    private void append(SheetRow row, ParsedRows rows) {
        int indent = part.layout().indent();
        if (row.cells().size() > indent + part.columnOfField().size()
                || (!row.cells().isEmpty() && row.indent() < indent)) {
            rows.reject(
                    new BadRecord(
                            SqlState.BAD_FILE_FORMAT,
                            row.line(),
                            BadRecord.NO_FIELD,
                            "%s has a value beside the table's columns".formatted(BadRecord.show(row.text()))),
                    row.text());
            return;
        }
        if (rows.needsBatch()) {
            rows.startBatch(FIRST_ROWS);
        }
        int column = 0;
        try {
            for (; column < fields.length; column++) {
                append(row.cell(indent + fields[column]), column, rows.builder(column));
            }
            rows.endRow(row.line());
        } catch (AmbiguousValue ambiguous) {
            throw BadRecord.ofDoubt(ambiguous, row.line(), fields[column]);
        } catch (AsterismException failure) {
            String value = row.cell(indent + fields[column]).text();
            rows.rejectRow(BadRecord.ofValue(row.line(), fields[column], value, failure, ""), row.text());
        }
    }

    private void append(CellValue cell, int column, VectorBuilder out) {
        TypeKind kind = columns.get(column).type().kind();
        if (cell.kind() == CellValue.Kind.EMPTY || cell.text().equals(nullText)) {
            plain.get(column).appendNull(out);
        } else if (cell.kind() == CellValue.Kind.ERROR) {
            throw new AsterismException(
                    SqlState.INVALID_TEXT_REPRESENTATION,
                    cell.text().equals(CellValues.NO_RESULT)
                            ? "open the workbook in a spreadsheet, and save it again"
                            : "the cell's formula failed; if that means no value, use NULL '%s'"
                                    .formatted(cell.text()));
        } else if (cell.text().indexOf(0) >= 0) {
            throw new AsterismException(SqlState.INVALID_ENCODING, "text cannot hold a NUL character");
        } else if (cell.kind() == CellValue.Kind.NUMBER
                && TIMES.contains(kind)
                && !cell.text().matches("\\d{8}")) {
            throw new AsterismException(
                    SqlState.INVALID_DATETIME_FORMAT,
                    "the cell is a number; format it as a date or a time, and save it again");
        } else {
            (cell.kind() == CellValue.Kind.TEXT ? spelled : plain).get(column).append(cell.text(), out);
        }
    }

    @Override
    public long line() {
        return 1;
    }

    @Override
    public Origin origin() {
        return part.layout().book().origin(part.fieldNames());
    }

    @Override
    public void close() {
        source.close();
    }
}
