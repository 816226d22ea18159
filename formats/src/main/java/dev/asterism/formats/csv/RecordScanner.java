package dev.asterism.formats.csv;

import dev.asterism.storage.error.SqlState;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fields of one record after another in a chunk, which it leaves unchanged. Quoting is RFC 4180's; besides,
 * spaces around a quoted field are dropped, and a quote inside an unquoted field is an ordinary character. A malformed
 * record has a {@link #problem}, and those after it can still be read.
 */
final class RecordScanner {
    private static final int MAX_FIELDS = 1 << 16;
    private static final int MAX_QUOTED_BYTES = 1024;
    private static final byte DOS_END_OF_FILE = 0x1A;
    private static final long PAST_LINE_ENDS = Words.repeat('\r' + 1);

    private final Chunk chunk;
    private final byte[] data;
    private final Dialect dialect;
    private final Charset encoding;
    private final byte delimiter;
    private final long delimiters;
    private final boolean validUtf8;

    private int[] starts = new int[32];
    private int[] ends = new int[32];
    private boolean[] quoted = new boolean[32];
    private int fieldCount;
    private int recordStart;
    private int position;
    private int line;
    private int nextLine;
    private boolean openQuote;
    private @Nullable BadRecord problem;

    RecordScanner(Chunk chunk, Dialect dialect, Charset encoding) {
        this.chunk = chunk;
        this.data = chunk.data;
        this.dialect = dialect;
        this.encoding = encoding;
        this.delimiter = dialect.delimiter();
        this.delimiters = Words.repeat(delimiter);
        this.validUtf8 = chunk.isValidUtf8();
        this.position = chunk.from;
    }

    /** The quote that ends a field whose content begins at {@code from}; {@code to} if there is none. */
    static int closingQuote(byte[] data, int from, int to, Dialect dialect) {
        int at = from;
        while ((at = Words.indexOf(data, at, to, dialect.quote(), dialect.escape())) < to) {
            if (isEscape(data, at, dialect)) {
                at += 2;
            } else if (data[at] == dialect.quote()) {
                return at;
            } else {
                at++;
            }
        }
        return to;
    }

    /** Tells whether a quote or an escape character makes the next byte literal. */
    private static boolean isEscape(byte[] data, int at, Dialect dialect) {
        return data[at + 1] == dialect.quote() || data[at + 1] == data[at];
    }

    /** Moves to the next record; false at the end of the chunk. */
    boolean next() {
        if (position == chunk.to) {
            return false;
        }
        if (chunk.overlong) {
            throw new BadRecord(
                    SqlState.LIMIT_EXCEEDED,
                    0,
                    BadRecord.NO_FIELD,
                    "the row is longer than %d MB; a quote may never be closed"
                            .formatted(ChunkSplitter.MAX_RECORD_BYTES >> 20));
        }
        recordStart = position;
        line = nextLine;
        problem = null;
        openQuote = false;
        int quote = dialect.quote();
        int at = position;
        int field = 0;
        do {
            if (field == starts.length) {
                widen();
            }
            int first = data[at] == ' ' ? skipSpaces(at) : at;
            if (data[first] == quote) {
                at = scanQuoted(field, first + 1);
            } else {
                starts[field] = at;
                quoted[field] = false;
                at = endOfUnquoted(field, at);
                ends[field] = at;
            }
            field++;
        } while (data[at++] == delimiter);
        fieldCount = field;
        position = data[at - 1] == '\r' && at < chunk.to && data[at] == '\n' ? at + 1 : at;
        nextLine++;
        if (!validUtf8) {
            checkEncoding();
        }
        return true;
    }

    private int endOfUnquoted(int field, int from) {
        int at = from;
        while (true) {
            long word = Words.read(data, at);
            long mask = Words.equal(word, delimiters) | Words.below(word, PAST_LINE_ENDS);
            if (mask == 0) {
                at += Long.BYTES;
                continue;
            }
            at += Words.firstMarked(mask);
            if (endsField(data[at])) {
                return at;
            }
            if (data[at] == 0) {
                report(nulCharacter(field));
            }
            at++;
        }
    }

    /** Returns the position of the delimiter or the line end after the field. */
    private int scanQuoted(int field, int from) {
        int closing = closingQuote(data, from, chunk.to, dialect);
        starts[field] = from;
        quoted[field] = true;
        if (closing == chunk.to) {
            report(new BadRecord(
                    SqlState.BAD_FILE_FORMAT,
                    nextLine,
                    field,
                    "the quote that opens %s is never closed; if quotes are ordinary characters, use QUOTE ''"
                            .formatted(BadRecord.show(restOfLine(from - 1)))));
            ends[field] = Words.indexOf(data, from, chunk.to, '\n', '\r');
            openQuote = true;
            return ends[field];
        }
        int after = skipSpaces(closing + 1);
        if (!endsField(data[after])) {
            report(data[after] == 0 ? nulCharacter(field) : textAfterQuote(field, from - 1, closing));
            after = endOfUnquoted(field, after);
        }
        for (int at = from; at < closing; at++) {
            if (data[at] == '\n' || (data[at] == '\r' && data[at + 1] != '\n')) {
                nextLine++;
            } else if (data[at] == 0) {
                report(nulCharacter(field));
            }
        }
        ends[field] = closing;
        return after;
    }

    private boolean endsField(byte value) {
        return value == delimiter || value == '\n' || value == '\r';
    }

    private int skipSpaces(int from) {
        int at = from;
        while (data[at] == ' ' && delimiter != ' ') {
            at++;
        }
        return at;
    }

    private void widen() {
        if (starts.length == MAX_FIELDS) {
            throw fault(SqlState.LIMIT_EXCEEDED, BadRecord.NO_FIELD, "the row has more than " + MAX_FIELDS + " fields");
        }
        starts = Arrays.copyOf(starts, 2 * starts.length);
        ends = Arrays.copyOf(ends, starts.length);
        quoted = Arrays.copyOf(quoted, starts.length);
    }

    int fieldCount() {
        return fieldCount;
    }

    int start(int field) {
        return starts[field];
    }

    /** Where a field starts, in a file that may have a space after each delimiter. */
    int start(int field, boolean spaced) {
        return spaced && field > 0 && startsWithSpace(field) ? starts[field] + 1 : starts[field];
    }

    int end(int field) {
        return ends[field];
    }

    boolean isQuoted(int field) {
        return quoted[field];
    }

    boolean startsWithSpace(int field) {
        return !quoted[field] && starts[field] < ends[field] && data[starts[field]] == ' ';
    }

    /** Tells whether a quoted field's bytes differ from its value. */
    boolean hasEscapes(int field) {
        return Words.indexOf(data, starts[field], ends[field], dialect.quote(), dialect.escape()) < ends[field];
    }

    /** Copies a quoted field's value to an array at least as long as the field, and returns its length. */
    int unescape(int field, byte[] target) {
        int length = 0;
        int at = starts[field];
        while (at < ends[field]) {
            boolean special = data[at] == dialect.quote() || data[at] == dialect.escape();
            at += special && isEscape(data, at, dialect) ? 1 : 0;
            target[length++] = data[at++];
        }
        return length;
    }

    String text(int field) {
        if (!quoted[field]) {
            return new String(data, starts[field], ends[field] - starts[field], StandardCharsets.UTF_8);
        }
        byte[] value = new byte[ends[field] - starts[field]];
        return new String(value, 0, unescape(field, value), StandardCharsets.UTF_8);
    }

    /** Tells whether a field has nothing but white space, and no quotes. */
    boolean isBlank(int field) {
        int at = starts[field];
        while (at < ends[field] && (data[at] == ' ' || data[at] == '\t' || data[at] == DOS_END_OF_FILE)) {
            at++;
        }
        return at == ends[field] && !quoted[field];
    }

    /** Tells whether the record has nothing but white space and delimiters. */
    boolean isBlank() {
        int field = 0;
        while (field < fieldCount && isBlank(field)) {
            field++;
        }
        return field == fieldCount;
    }

    /** What is wrong with the record's quoting or encoding, if anything. */
    @Nullable
    BadRecord problem() {
        return problem;
    }

    /** Tells whether the record has a quote that the chunk never closes. */
    boolean hasOpenQuote() {
        return openQuote;
    }

    /** The record as the file has it, without its line end. */
    String recordText() {
        int end = position;
        while (end > recordStart && (data[end - 1] == '\n' || data[end - 1] == '\r')) {
            end--;
        }
        return new String(data, recordStart, end - recordStart, StandardCharsets.UTF_8);
    }

    byte[] data() {
        return data;
    }

    /** How many records of this one's length the rest of the chunk would hold, with this one. */
    int recordsLikeThis() {
        return (chunk.to - recordStart) / (position - recordStart);
    }

    /** The first line of the record, or as much of it as a message needs. */
    String firstLine() {
        return restOfLine(recordStart);
    }

    /** Lines of the chunk before the record. */
    int linesBefore() {
        return line;
    }

    /** Lines of the chunk up to the end of the record. */
    int linesRead() {
        return nextLine;
    }

    BadRecord fault(SqlState state, int field, String problem) {
        return new BadRecord(state, line, field, problem);
    }

    private String restOfLine(int from) {
        int end = Words.indexOf(data, from, Math.min(chunk.to, from + MAX_QUOTED_BYTES), '\n', '\r');
        return new String(data, from, end - from, StandardCharsets.UTF_8);
    }

    private BadRecord textAfterQuote(int field, int opening, int closing) {
        String advice = "double a quote inside quotes, or use QUOTE '' if quotes are ordinary characters";
        if (data[closing - 1] == '\\' && dialect.escape() != '\\') {
            advice = "if a backslash escapes quotes, use ESCAPE '\\'";
        } else if (Dialect.DELIMITERS.indexOf(data[closing + 1]) >= 0) {
            advice = Advice.useDelimiter((char) data[closing + 1]);
        }
        return new BadRecord(
                SqlState.BAD_FILE_FORMAT,
                nextLine,
                field,
                "text follows the closing quote of %s; %s".formatted(BadRecord.show(restOfLine(opening)), advice));
    }

    private BadRecord nulCharacter(int field) {
        return fault(
                SqlState.INVALID_ENCODING,
                field,
                "text cannot hold a NUL character; if the file is UTF-16, use ENCODING 'UTF-16LE' or 'UTF-16BE'");
    }

    private void checkEncoding() {
        for (int field = 0; field < fieldCount && problem == null; field++) {
            if (!new Chunk(data, starts[field], ends[field], false).isValidUtf8()) {
                report(fault(
                        SqlState.INVALID_ENCODING,
                        field,
                        "%s is not valid %s; name the file's encoding, as in ENCODING %s"
                                .formatted(
                                        BadRecord.show(text(field)),
                                        encoding.name(),
                                        encoding.equals(StandardCharsets.UTF_8)
                                                ? "'windows-1250' (Central European), 'windows-1251' (Cyrillic) or 'windows-1252' (Western)"
                                                : "'UTF-8'")));
            }
        }
    }

    private void report(BadRecord fault) {
        problem = problem == null ? fault : problem;
    }
}
