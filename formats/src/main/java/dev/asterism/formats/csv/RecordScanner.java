package dev.asterism.formats.csv;

import dev.asterism.formats.chunk.Chunk;
import dev.asterism.formats.chunk.TextFile;
import dev.asterism.formats.chunk.Words;
import dev.asterism.formats.header.Line;
import dev.asterism.formats.row.BadRecord;
import dev.asterism.formats.spelling.Spellings;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fields of one record after another in a chunk, which it leaves unchanged. Quoting is RFC 4180's; besides,
 * spaces around a quoted field are dropped, and a quote inside an unquoted field is an ordinary character. Excel's
 * {@code ="007"} is the quoted text {@code 007}. A malformed
 * record has a {@link #problem}, and those after it can still be read.
 */
final class RecordScanner {
    /** Greater than any {@link #number}. */
    static final long NO_NUMBER = Long.MAX_VALUE;

    private static final int MAX_FIELDS = 1 << 16;
    private static final int MAX_QUOTED_BYTES = 1024;
    private static final byte DOS_END_OF_FILE = 0x1A;
    private static final long PAST_LINE_ENDS = Words.repeat('\r' + 1);

    private final Chunk chunk;
    private final byte[] data;
    private final Dialect dialect;
    private final TextFile file;
    private final int to;
    private final byte delimiter;
    private final long delimiters;
    private final boolean validUtf8;
    private final boolean readsNumbers;

    private int[] starts = new int[32];
    private int[] ends = new int[32];
    private long[] numbers = new long[32];
    private boolean[] quoted = new boolean[32];
    /** For each field, the start that it had when it last proved to be a formula. */
    private int[] formulas = new int[32];

    private int fieldCount;
    private int recordStart;
    private int position;
    private int line;
    private int nextLine;
    private boolean openQuote;
    private @Nullable BadRecord problem;

    /** Reads the records that end by a position. */
    RecordScanner(Chunk chunk, int to, Dialect dialect, TextFile file) {
        this.chunk = chunk;
        this.data = chunk.data();
        this.dialect = dialect;
        this.file = file;
        this.to = to;
        this.delimiter = dialect.delimiter();
        this.delimiters = Words.repeat(delimiter);
        this.readsNumbers = !Character.isDigit(delimiter) && !Character.isDigit(dialect.quote());
        this.validUtf8 = chunk.isValidUtf8(0, to);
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
        if (position == to) {
            return false;
        }
        recordStart = position;
        line = nextLine;
        problem = null;
        openQuote = false;
        int at = position;
        int field = 0;
        do {
            if (field == starts.length) {
                widen();
            }
            // Most fields of most large files are short whole numbers, and the word that shows their end holds their
            // value.
            long word = Words.read(data, at);
            int digits = Words.digitCount(word);
            starts[field] = at;
            quoted[field] = false;
            if (digits > 0 && endsField(data[at + digits]) && readsNumbers) {
                numbers[field] = Words.number(word, digits);
                at += digits;
                ends[field] = at;
            } else {
                numbers[field] = NO_NUMBER;
                at = scanField(field, at);
            }
            field++;
        } while (data[at++] == delimiter);
        fieldCount = field;
        position = data[at - 1] == '\r' && at < to && data[at] == '\n' ? at + 1 : at;
        nextLine++;
        if (!validUtf8) {
            checkEncoding();
        }
        return true;
    }

    /** Returns the position of the delimiter or the line end after the field. */
    private int scanField(int field, int from) {
        int first = data[from] == ' ' ? skipSpaces(from) : from;
        if (data[first] == dialect.quote()) {
            return scanQuoted(field, first + 1);
        }
        int end = endOfUnquoted(field, from);
        ends[field] = end;
        if (data[first] == '=') {
            unwrapFormula(field, 1);
        }
        return end;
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

    private int scanQuoted(int field, int from) {
        int closing = closingQuote(data, from, to, dialect);
        starts[field] = from;
        quoted[field] = true;
        if (closing == to) {
            report(new BadRecord(
                    SqlState.BAD_FILE_FORMAT,
                    nextLine,
                    field,
                    "the quote that opens %s is never closed; if quotes are ordinary characters, use QUOTE ''"
                            .formatted(BadRecord.show(restOfLine(from - 1)))));
            ends[field] = Words.indexOf(data, from, to, '\n', '\r');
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
        formulas = Arrays.copyOf(formulas, starts.length);
        numbers = Arrays.copyOf(numbers, starts.length);
        quoted = Arrays.copyOf(quoted, starts.length);
    }

    int fieldCount() {
        return fieldCount;
    }

    int start(int field) {
        return starts[field];
    }

    int end(int field) {
        return ends[field];
    }

    /** The value of a field of one to eight digits; otherwise {@link #NO_NUMBER}. */
    long number(int field) {
        return numbers[field];
    }

    boolean isQuoted(int field) {
        return quoted[field];
    }

    /** Tells whether a field was written {@code ="007"}, which says that it is text. */
    boolean isFormula(int field) {
        return quoted[field] && formulas[field] == starts[field];
    }

    /** Reads {@code "=""007"""} as {@code ="007"} is read. */
    void unwrapQuotedFormula(int field) {
        if (field < fieldCount && quoted[field] && !isFormula(field) && data[starts[field]] == '=') {
            unwrapFormula(field, 2);
        }
    }

    /** Narrows a field to its text, if that has so many quotes on each side and none inside. */
    private void unwrapFormula(int field, int quotes) {
        int from = starts[field] + 1 + quotes;
        int end = ends[field] - quotes;
        if (dialect.quote() == '"'
                && from <= end
                && data[starts[field] + 1] == '"'
                && data[ends[field] - 1] == '"'
                && Words.indexOf(data, from, ends[field], '"', dialect.escape()) == end) {
            starts[field] = from;
            ends[field] = end;
            formulas[field] = from;
            quoted[field] = true;
        }
    }

    void dropSpaces(Spacing spacing) {
        for (int field = 0; field < fieldCount; field++) {
            if (spacing == Spacing.ALIGNED && !quoted[field]) {
                starts[field] = Math.min(ends[field], skipSpaces(starts[field]));
                ends[field] = Utf8.withoutTrailingSpaces(data, starts[field], ends[field]);
            } else if (field > 0 && startsWithSpace(field)) {
                starts[field]++;
            }
        }
    }

    byte delimiter() {
        return delimiter;
    }

    int recordStart() {
        return recordStart;
    }

    boolean startsWith(byte[] text) {
        return position - recordStart > text.length
                && Arrays.equals(data, recordStart, recordStart + text.length, text, 0, text.length);
    }

    /** The record as text, which is slow to make. */
    Line line() {
        return new Line(
                line,
                nextLine,
                firstLine(),
                IntStream.range(0, fieldCount)
                        .mapToObj(field -> Spellings.trim(text(field)))
                        .toList(),
                (int) IntStream.range(0, fieldCount).filter(this::isQuoted).count(),
                fieldCount > 1 && IntStream.range(1, fieldCount).allMatch(this::startsWithSpace),
                isBlank(),
                problem != null && validUtf8);
    }

    private boolean startsWithSpace(int field) {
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
        return (to - recordStart) / (position - recordStart);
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
        int end = Words.indexOf(data, from, Math.min(to, from + MAX_QUOTED_BYTES), '\n', '\r');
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
        return file.undecodable(line, field, firstLine());
    }

    private void checkEncoding() {
        for (int field = 0; field < fieldCount && problem == null; field++) {
            if (!chunk.isValidUtf8(starts[field], ends[field])) {
                report(file.undecodable(line, field, text(field)));
            }
        }
    }

    private void report(BadRecord fault) {
        problem = problem == null ? fault : problem;
    }
}
