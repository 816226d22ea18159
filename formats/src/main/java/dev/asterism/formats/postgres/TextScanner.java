package dev.asterism.formats.postgres;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.asterism.formats.chunk.Chunk;
import dev.asterism.formats.chunk.TextFile;
import dev.asterism.formats.row.BadRecord;
import dev.asterism.storage.error.SqlState;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the fields of one record after another in a chunk. A backslash makes the next byte part of the field. */
final class TextScanner {
    /** The letters that stand for control characters after a backslash. */
    static final String NAMED = "bfnrtv";

    static final String CONTROLS = "\b\f\n\r\t\u000B";

    private final Chunk chunk;
    private final byte[] data;
    private final byte delimiter;
    private final TextFile file;

    /** Where each field starts, and after them one more than where the last ends. */
    private int[] starts = new int[32];

    private int fieldCount;
    private int position;
    private int line;
    private int nextLine;
    private @Nullable BadRecord problem;
    private byte[] value = new byte[64];

    TextScanner(Chunk chunk, byte delimiter, TextFile file) {
        this.chunk = chunk;
        this.data = chunk.data();
        this.delimiter = delimiter;
        this.file = file;
    }

    /** As {@link RecordEnds} asks. A line feed after an odd number of backslashes is part of a value. */
    static int endOfLastRecord(byte[] data, int length) {
        for (int end = length; end > 0; end--) {
            if (data[end - 1] == '\n') {
                int start = end - 1;
                while (start > 0 && data[start - 1] == '\\') {
                    start--;
                }
                if ((end - start) % 2 == 1) {
                    return end;
                }
            }
        }
        return 0;
    }

    /** Moves to the next record; false at the end of the chunk, or at the line {@code \.} that ends the data. */
    boolean next() {
        if (position >= chunk.length()) {
            return false;
        }
        line = nextLine++;
        problem = null;
        fieldCount = 0;
        starts[0] = position;
        int at = position;
        for (; at < chunk.length() && data[at] != '\n' && !(data[at] == '\r' && data[at + 1] == '\n'); at++) {
            if (data[at] == delimiter) {
                endField(at);
            } else if (data[at] == '\\') {
                at++;
                nextLine += data[at] == '\n' ? 1 : 0;
                if (data[at] == '.') {
                    report("\\. ends the data, and must be the last line");
                }
            } else if (data[at] == '\r') {
                report("a carriage return in a value must be written \\r");
            }
        }
        if (at >= chunk.length()) {
            report("the file ends with a backslash");
        }
        endField(at);
        position = at + (data[at] == '\r' ? 2 : 1);
        return problem == null || !chunk.isLast() || !isEndOfData();
    }

    private boolean isEndOfData() {
        return recordText().equals("\\.")
                && chunk.text(position, chunk.length()).isBlank();
    }

    private void endField(int at) {
        if (++fieldCount == starts.length) {
            starts = Arrays.copyOf(starts, 2 * fieldCount);
        }
        starts[fieldCount] = at + 1;
    }

    private void report(String text) {
        problem = problem == null ? new BadRecord(SqlState.BAD_FILE_FORMAT, line, BadRecord.NO_FIELD, text) : problem;
    }

    @Nullable
    BadRecord problem() {
        return problem;
    }

    int fieldCount() {
        return fieldCount;
    }

    /** Lines of the chunk before the record. */
    int linesBefore() {
        return line;
    }

    int linesRead() {
        return nextLine;
    }

    /** How many records of this one's length the rest of the chunk would hold. */
    int recordsLikeThis() {
        return 1 + (chunk.length() - starts[0]) / (position - starts[0]);
    }

    /** Tells whether a field is written just so, before its escapes are read. */
    boolean isWritten(int field, byte[] text) {
        return Arrays.equals(data, starts[field], starts[field + 1] - 1, text, 0, text.length);
    }

    /** The bytes that {@link #decode} last gave. */
    byte[] value() {
        return value;
    }

    /** Reads a field's escapes, and returns the length of its {@link #value}. Throws unless that is valid text. */
    int decode(int field) {
        int end = starts[field + 1] - 1;
        int at = starts[field];
        if (value.length < end - at) {
            value = new byte[end - at];
        }
        int length = 0;
        boolean plain = true;
        while (at < end) {
            int next = data[at++];
            if (next == '\\') {
                int radix = data[at] == 'x' ? 16 : 8;
                int from = radix == 16 ? at + 1 : at;
                int to = from;
                next = 0;
                while (to < Math.min(end, at + 3) && Character.digit(data[to], radix) >= 0) {
                    next = next * radix + Character.digit(data[to++], radix);
                }
                if (to == from) {
                    int named = NAMED.indexOf(data[at]);
                    next = named < 0 ? data[at] : CONTROLS.charAt(named);
                }
                at = to == from ? at + 1 : to;
            }
            value[length] = (byte) next;
            plain &= value[length++] > 0;
        }
        if (!plain) {
            requireText(field, length);
        }
        return length;
    }

    private void requireText(int field, int length) {
        ByteString bytes = UnsafeByteOperations.unsafeWrap(value, 0, length);
        if (!bytes.isValidUtf8() || IntStream.range(0, length).anyMatch(at -> value[at] == 0)) {
            throw file.undecodable(line, field, bytes.toStringUtf8());
        }
    }

    String text(int field) {
        int length = decode(field);
        return new String(value, 0, length, StandardCharsets.UTF_8);
    }

    /** The record as the file has it, without its line end. */
    String recordText() {
        return chunk.text(starts[0], starts[fieldCount] - 1);
    }
}
