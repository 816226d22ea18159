package dev.asterism.formats.csv;

import dev.asterism.storage.vector.BytesVector;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts text into chunks at the ends of records. This is the only sequential step, so it looks at nothing but quotes. It
 * must agree with {@link RecordScanner} on where a well-formed quoted field begins and ends.
 */
final class ChunkSplitter {
    static final int MAX_RECORD_BYTES = 32 << 20;

    private final InputStream input;
    private final Dialect dialect;
    private final int chunkBytes;
    private byte[] unfinished = {};
    private boolean ended;

    ChunkSplitter(InputStream input, Dialect dialect, int chunkBytes) {
        this.input = input;
        this.dialect = dialect;
        this.chunkBytes = chunkBytes;
    }

    @Nullable
    Chunk next() throws IOException {
        byte[] data = unfinished;
        int length = data.length;
        while (!ended) {
            int capacity = Math.max(chunkBytes, Math.min(2 * length, MAX_RECORD_BYTES));
            // A record that outgrows the usual chunk must not exhaust the heap before its end is found.
            data = Arrays.copyOf(data, BytesVector.checkedLength(capacity) + Chunk.PADDING);
            length += input.readNBytes(data, length, capacity - length);
            if (length < capacity) {
                ended = true;
                return length == 0 ? null : terminated(data, length, false);
            }
            int end = endOfLastRecord(data, length);
            if (end > 0) {
                unfinished = Arrays.copyOfRange(data, end, length);
                return new Chunk(data, 0, end, false);
            }
            if (length >= MAX_RECORD_BYTES) {
                ended = true;
                return terminated(data, length, true);
            }
        }
        return null;
    }

    private static Chunk terminated(byte[] data, int length, boolean overlong) {
        data[length] = '\n';
        return new Chunk(data, 0, isLineEnd(data[length - 1]) ? length : length + 1, overlong);
    }

    private int endOfLastRecord(byte[] data, int length) {
        // A carriage return at the very end may be half of a line end.
        int to = data[length - 1] == '\r' ? length - 1 : length;
        int end = 0;
        int at = 0;
        while (at < to) {
            int opening = nextOpeningQuote(data, at, to);
            for (int i = opening; i > at; i--) {
                if (isLineEnd(data[i - 1])) {
                    end = i;
                    break;
                }
            }
            at = opening == to ? to : RecordScanner.closingQuote(data, opening + 1, to, dialect) + 1;
        }
        return end;
    }

    /** A quote opens a field only when nothing but spaces stands before it in that field. */
    private int nextOpeningQuote(byte[] data, int from, int to) {
        if (dialect.quote() == Dialect.NO_QUOTE) {
            return to;
        }
        for (int at = from; ; at++) {
            at = Words.indexOf(data, at, to, dialect.quote(), dialect.quote());
            if (at == to) {
                return to;
            }
            int before = at - 1;
            while (before >= 0 && data[before] == ' ' && dialect.delimiter() != ' ') {
                before--;
            }
            if (before < 0 || data[before] == dialect.delimiter() || isLineEnd(data[before])) {
                return at;
            }
        }
    }

    private static boolean isLineEnd(byte value) {
        return value == '\n' || value == '\r';
    }
}
