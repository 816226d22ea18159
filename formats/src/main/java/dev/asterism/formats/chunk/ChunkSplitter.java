package dev.asterism.formats.chunk;

import dev.asterism.formats.row.BadRecord;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.BytesVector;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts text into chunks at the ends of records. This is the only sequential step. The end of what has been read is always
 * left for the next chunk, so that the last chunk holds the last lines of the file together.
 */
public final class ChunkSplitter {
    public static final int MAX_RECORD_BYTES = 32 << 20;

    /** One part in so many is left for the next chunk. */
    private static final int LEFT_OVER = 32;

    private final InputStream input;
    private final RecordEnds ends;
    private final int chunkBytes;
    private byte[] unfinished = {};
    private boolean started;
    private boolean ended;

    ChunkSplitter(InputStream input, RecordEnds ends, int chunkBytes) {
        this.input = input;
        this.ends = ends;
        this.chunkBytes = chunkBytes;
    }

    /** The fault of a record that is over the limit of length. */
    public static BadRecord overlong(int line, String cause) {
        return new BadRecord(
                SqlState.LIMIT_EXCEEDED,
                line,
                BadRecord.NO_FIELD,
                "the row is longer than %d MB%s".formatted(MAX_RECORD_BYTES >> 20, cause));
    }

    @Nullable
    Chunk next() throws IOException {
        boolean first = !started;
        started = true;
        int leftOver = 1 + chunkBytes / LEFT_OVER;
        byte[] data = unfinished;
        int length = data.length;
        while (!ended) {
            int capacity = Math.max(chunkBytes, Math.min(2 * length, MAX_RECORD_BYTES + leftOver));
            // A record that outgrows the usual chunk must not exhaust the heap before its end is found.
            data = Arrays.copyOf(data, BytesVector.checkedLength(capacity) + Chunk.PADDING);
            length += input.readNBytes(data, length, capacity - length);
            ended = length < capacity;
            int end = length > leftOver && !ended ? ends.endOfLastRecord(data, length - leftOver) : 0;
            if (end > 0) {
                unfinished = Arrays.copyOfRange(data, end, length);
                return new Chunk(data, end, first, false);
            }
            if (length > MAX_RECORD_BYTES && (!ended || ends.endOfLastRecord(data, MAX_RECORD_BYTES) == 0)) {
                ended = true;
                throw overlong(0, ends.causeOfLongRecord());
            }
            if (ended && length > 0) {
                return Chunk.terminated(data, length, first, true);
            }
        }
        return null;
    }
}
