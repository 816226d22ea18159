package dev.asterism.formats.csv;

import com.google.protobuf.UnsafeByteOperations;
import dev.asterism.storage.error.SqlState;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Finds the fields of one record after another in a chunk, which it leaves unchanged. Quoting is RFC 4180's; besides,
 * spaces around a quoted field are dropped, and a quote inside an unquoted field is an ordinary character.
 */
final class RecordScanner {
    private static final int MAX_FIELDS = 1 << 16;
    private static final long PAST_LINE_ENDS = Words.repeat('\r' + 1);

    private final Chunk chunk;
    private final byte[] data;
    private final CsvOptions options;
    private final Charset encoding;
    private final byte delimiter;
    private final long delimiters;
    private final int firstInvalidByte;

    private int[] starts = new int[32];
    private int[] ends = new int[32];
    private boolean[] quoted = new boolean[32];
    private int fieldCount;
    private int recordStart;
    private int position;
    private int line;
    private int nextLine;

    RecordScanner(Chunk chunk, CsvOptions options, Charset encoding) {
        this.chunk = chunk;
        this.data = chunk.data;
        this.options = options;
        this.encoding = encoding;
        this.delimiter = options.delimiter();
        this.delimiters = Words.repeat(delimiter);
        this.firstInvalidByte = firstInvalidByte(chunk);
        this.position = chunk.from;
    }

    /** The quote that ends a field whose content begins at {@code from}; {@code to} if there is none. */
    static int closingQuote(byte[] data, int from, int to, CsvOptions options) {
        int at = from;
        while ((at = Words.indexOf(data, at, to, options.quote(), options.escape())) < to) {
            if (isEscape(data, at, options)) {
                at += 2;
            } else if (data[at] == options.quote()) {
                return at;
            } else {
                at++;
            }
        }
        return to;
    }

    /** Tells whether a quote or an escape character makes the next byte literal. */
    private static boolean isEscape(byte[] data, int at, CsvOptions options) {
        return data[at + 1] == options.quote() || data[at + 1] == data[at];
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
        int quote = options.quote();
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
        if (position > firstInvalidByte) {
            throw invalidEncoding();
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
                throw nulCharacter(field);
            }
            at++;
        }
    }

    /** Returns the position of the delimiter or the line end after the field. */
    private int scanQuoted(int field, int from) {
        int closing = closingQuote(data, from, chunk.to, options);
        if (closing == chunk.to) {
            throw new BadRecord(
                    SqlState.BAD_FILE_FORMAT,
                    nextLine,
                    field,
                    "the quote that opens %s is never closed; if quotes are ordinary characters, use QUOTE ''"
                            .formatted(BadRecord.show(restOfLine(from - 1))));
        }
        int after = skipSpaces(closing + 1);
        if (!endsField(data[after])) {
            throw data[after] == 0 ? nulCharacter(field) : textAfterQuote(field, from - 1, closing);
        }
        for (int at = from; at < closing; at++) {
            if (data[at] == '\n' || (data[at] == '\r' && data[at + 1] != '\n')) {
                nextLine++;
            } else if (data[at] == 0) {
                throw nulCharacter(field);
            }
        }
        starts[field] = from;
        ends[field] = closing;
        quoted[field] = true;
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
        return Words.indexOf(data, starts[field], ends[field], options.quote(), options.escape()) < ends[field];
    }

    /** Copies a quoted field's value to an array at least as long as the field, and returns its length. */
    int unescape(int field, byte[] target) {
        int length = 0;
        int at = starts[field];
        while (at < ends[field]) {
            boolean special = data[at] == options.quote() || data[at] == options.escape();
            at += special && isEscape(data, at, options) ? 1 : 0;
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

    /** Tells whether the record is a line of nothing but white space. */
    boolean isBlank() {
        return fieldCount == 1 && !quoted[0] && text(0).isBlank();
    }

    boolean endsWithDelimiter() {
        int last = fieldCount - 1;
        return last > 0 && !quoted[last] && starts[last] == ends[last];
    }

    /** The first line of the record, as the file has it. */
    String firstLine() {
        return restOfLine(recordStart);
    }

    int recordStart() {
        return recordStart;
    }

    int recordEnd() {
        return position;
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
        return new String(data, from, Words.indexOf(data, from, chunk.to, '\n', '\r') - from, StandardCharsets.UTF_8);
    }

    private BadRecord textAfterQuote(int field, int opening, int closing) {
        String advice = "double a quote inside quotes, or use QUOTE '' if quotes are ordinary characters";
        if (data[closing - 1] == '\\' && options.escape() != '\\') {
            advice = "if a backslash escapes quotes, use ESCAPE '\\'";
        } else if (Advice.DELIMITERS.indexOf(data[closing + 1]) >= 0) {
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

    private BadRecord invalidEncoding() {
        int field = 0;
        while (ends[field] <= firstInvalidByte) {
            field++;
        }
        return fault(
                SqlState.INVALID_ENCODING,
                field,
                "%s is not valid %s; name the file's encoding, as in ENCODING '%s'"
                        .formatted(
                                BadRecord.show(text(field)),
                                encoding.name(),
                                encoding.equals(StandardCharsets.UTF_8) ? "windows-1252" : "UTF-8"));
    }

    private static int firstInvalidByte(Chunk chunk) {
        int length = chunk.to - chunk.from;
        if (UnsafeByteOperations.unsafeWrap(chunk.data, chunk.from, length).isValidUtf8()) {
            return Integer.MAX_VALUE;
        }
        ByteBuffer bytes = ByteBuffer.wrap(chunk.data, chunk.from, length);
        StandardCharsets.UTF_8.newDecoder().decode(bytes, CharBuffer.allocate(length), true);
        return bytes.position();
    }
}
