package dev.asterism.formats.csv;

import dev.asterism.formats.chunk.Words;
import dev.asterism.formats.header.Sample;
import dev.asterism.formats.row.BadRecord;
import dev.asterism.storage.error.SqlState;

/** Which fields of text would have another value if a file were in PostgreSQL's text format, as it may be. */
final class PostgresDoubt {
    private enum Reach {
        NONE,
        /** Those with backslashes. */
        ESCAPES,
        /** Also empty and quoted ones, in a file that looks just like {@code psql}'s. */
        ALL
    }

    private static final String ESCAPED = "\\bfnrtv";
    private static final String NULL = "\\N";

    private final Reach reach;

    // What any thread has met below the sample. Together they show that the file is like psql's after all.
    private volatile boolean hasNull;
    private volatile boolean hasDiffering;

    private PostgresDoubt(Reach reach) {
        this.reach = reach;
    }

    static PostgresDoubt of(Sample table, Dialect dialect, boolean hasHeader, CsvOptions options) {
        return new PostgresDoubt(reach(table, dialect, hasHeader, options));
    }

    boolean exists() {
        return reach != Reach.NONE;
    }

    private static Reach reach(Sample table, Dialect dialect, boolean hasHeader, CsvOptions options) {
        if (options.table().namedCsv() || !options.values().guessesNulls() || options.quote() != null) {
            return Reach.NONE;
        }
        boolean tabs = dialect.delimiter() == '\t';
        boolean marked = table.rows().stream().anyMatch(row -> row.cells().contains(NULL))
                && (tabs || table.rows().stream().allMatch(row -> row.quotedCells() == 0));
        if (marked || (tabs && !hasHeader)) {
            return Reach.ALL;
        }
        return tabs || table.width() == 1 ? Reach.ESCAPES : Reach.NONE;
    }

    /** Throws if the field is one of them. */
    void check(RecordScanner record, int field) {
        boolean differs;
        if (record.isQuoted(field) || record.start(field) == record.end(field)) {
            if (!hasDiffering) {
                hasDiffering = true;
            }
            differs = reach == Reach.ALL || hasNull;
        } else if (record.delimiter() == '\t' && isNull(record, field)) {
            hasNull = true;
            if (hasDiffering) {
                throw record.fault(
                        SqlState.BAD_FILE_FORMAT,
                        field,
                        "\\N is NULL in PostgreSQL's text format, where this file's empty or quoted fields have other values than in CSV; use FORMAT text or FORMAT csv");
            }
            differs = false;
        } else {
            differs = hasOnlyEscapes(record.data(), record.start(field), record.end(field), record.delimiter());
        }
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

    private static boolean isNull(RecordScanner record, int field) {
        return record.end(field) - record.start(field) == NULL.length()
                && record.data()[record.start(field)] == '\\'
                && record.text(field).equals(NULL);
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
