package dev.asterism.formats.csv;

import dev.asterism.formats.chunk.Words;
import dev.asterism.formats.header.Sample;
import dev.asterism.formats.row.BadRecord;
import dev.asterism.storage.error.SqlState;

/** Which fields of text would have another value if a file were in PostgreSQL's text format, as it may be. */
enum PostgresDoubt {
    NONE,
    /** Those with backslashes. */
    ESCAPES,
    /** Also empty and quoted ones, in a file that looks just like {@code psql}'s. */
    ALL;

    private static final String ESCAPED = "\\bfnrtv";
    private static final String NULL = "\\N";

    static PostgresDoubt of(Sample table, Dialect dialect, boolean hasHeader, CsvOptions options) {
        if (options.table().namedCsv() || !options.values().guessesNulls() || options.quote() != null) {
            return NONE;
        }
        boolean tabs = dialect.delimiter() == '\t';
        boolean marked = table.rows().stream().anyMatch(row -> row.cells().contains(NULL))
                && (tabs || table.rows().stream().allMatch(row -> row.quotedCells() == 0));
        if (marked || (tabs && !hasHeader)) {
            return ALL;
        }
        return tabs || table.width() == 1 ? ESCAPES : NONE;
    }

    /** Throws if the field is one of them. */
    void check(RecordScanner record, int field) {
        boolean differs = (record.isQuoted(field) || record.start(field) == record.end(field))
                ? this == ALL
                : hasOnlyEscapes(record.data(), record.start(field), record.end(field), record.delimiter());
        if (differs) {
            throw record.fault(
                    SqlState.BAD_FILE_FORMAT,
                    field,
                    "%s has one value in PostgreSQL's text format and another in CSV; use FORMAT text or FORMAT csv"
                            .formatted(
                                    record.text(field).isEmpty()
                                            ? "an empty field"
                                            : BadRecord.show(record.text(field))));
        }
    }

    /** Tells whether there are backslashes, and PostgreSQL could have written each. */
    private static boolean hasOnlyEscapes(byte[] data, int from, int to, byte delimiter) {
        int at = Words.indexOf(data, from, to, '\\', '\\');
        boolean any = at < to;
        while (at < to) {
            if (ESCAPED.indexOf(data[at + 1]) < 0 && data[at + 1] != delimiter) {
                return false;
            }
            at = Words.indexOf(data, at + 2, to, '\\', '\\');
        }
        return any;
    }
}
