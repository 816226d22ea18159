package dev.asterism.formats.csv;

import dev.asterism.formats.file.ColumnMatch;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What every record of one file looks like, and where its fields go.
 *
 * @param columnOfField for each field its column, {@link #IGNORED} or {@link #EMPTY}
 * @param fieldNames the fields as messages name them
 */
record RecordShape(FileLayout layout, List<Integer> columnOfField, List<String> fieldNames) {
    static final int IGNORED = ColumnMatch.NO_COLUMN;
    /** A field after the last column. A value there shows a stray delimiter. */
    static final int EMPTY = -2;

    /** Sets a file's fields against columns: by the names of its header, or else in order. */
    static RecordShape of(FileLayout layout, List<String> names, List<String> columns, boolean listed) {
        List<Integer> columnOfField = new ArrayList<>();
        if (layout.hasHeader()) {
            try {
                Arrays.stream(new ColumnMatch(names, columns).columnOfField(listed))
                        .forEach(columnOfField::add);
            } catch (AsterismException mismatch) {
                String advice = Advice.forFieldCount(String.join(" ", names), 0, columns.size(), layout.dialect());
                throw new AsterismException(
                        mismatch.state(),
                        "%s, line %d: the header does not fit: %s"
                                .formatted(
                                        layout.fileName(),
                                        layout.headerLine(),
                                        advice.isEmpty() || names.size() > 1
                                                ? mismatch.getMessage()
                                                : "it has one name" + advice));
            }
        } else {
            IntStream.range(0, columns.size()).forEach(columnOfField::add);
        }
        if (layout.hasHeader() || (layout.width() == columns.size() + 1 && layout.endsWithDelimiter())) {
            columnOfField.addAll(Collections.nCopies(layout.width() - columnOfField.size(), EMPTY));
        }
        List<String> fieldNames = new ArrayList<>();
        for (int field = 0; field < columnOfField.size(); field++) {
            int column = columnOfField.get(field);
            fieldNames.add(column >= 0 ? columns.get(column) : field < names.size() ? names.get(field) : "");
        }
        return new RecordShape(layout, columnOfField, fieldNames);
    }

    int width() {
        return columnOfField.size();
    }

    /** The columns that the file has, in their own order. */
    List<Integer> columns() {
        return columnOfField.stream().filter(column -> column >= 0).sorted().toList();
    }

    /** The same shape, in which a field's column is its place in a list, and others are ignored. */
    RecordShape keeping(List<Integer> columns) {
        Map<Integer, Integer> places = new HashMap<>();
        columns.forEach(column -> places.put(column, places.size()));
        return new RecordShape(
                layout,
                columnOfField.stream()
                        .map(column -> column < 0 ? column : places.getOrDefault(column, IGNORED))
                        .toList(),
                fieldNames);
    }

    /** Tells whether a record is no row. In a file of one column, a blank line is a row with no value. */
    boolean isGap(RecordScanner record, CsvOptions options) {
        return record.isBlank() && width() > 1 && !(options.keepsBlankRows() && record.fieldCount() > 1);
    }

    /** What is wrong with a record, before its values are looked at. */
    @Nullable
    BadRecord faultOf(RecordScanner record) {
        if (record.problem() != null) {
            return record.problem();
        }
        int found = record.fieldCount();
        if (found != width()) {
            return record.fault(
                    SqlState.BAD_FILE_FORMAT,
                    found < width() ? found : BadRecord.NO_FIELD,
                    "expected %d %s but found %d in %s%s"
                            .formatted(
                                    width(),
                                    width() == 1 ? "field" : "fields",
                                    found,
                                    BadRecord.show(record.firstLine()),
                                    Advice.forFieldCount(record.firstLine(), found, width(), layout.dialect())));
        }
        for (int field = found - 1; columnOfField.get(field) == EMPTY; field--) {
            if (record.start(field) < record.end(field) && !record.isBlank(field)) {
                return record.fault(
                        SqlState.BAD_FILE_FORMAT,
                        field,
                        "no column is left for %s; a value that holds the delimiter needs quotes"
                                .formatted(BadRecord.show(record.text(field))));
            }
        }
        return null;
    }
}
