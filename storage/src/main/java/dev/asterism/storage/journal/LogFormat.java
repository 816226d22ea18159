package dev.asterism.storage.journal;

import dev.asterism.storage.file.FileKind;
import dev.asterism.storage.format.Framing;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The frame of one log file. The file starts with the usual header and its salt. Each record then has:
 *
 * <pre>
 * 4  the length of its message
 * 4  the message's checksum
 * 8  its sequence number, from 1
 * 8  how much of the file was synced when it was written
 * 4  the checksum of those 24 bytes, the salt and the record's offset
 * </pre>
 *
 * and the message. The salt and offset keep stored data, or a record of another log, from passing for a record.
 */
record LogFormat(long id, long salt) {
    static final int FILE_HEADER_BYTES = Framing.HEADER_BYTES + Long.BYTES;
    static final int RECORD_HEADER_BYTES = 28;
    private static final int SIGNED_BYTES = 24;
    private static final int SYNCED_AT = 16;

    record RecordHeader(int length, int checksum, long sequence, long synced) {}

    String fileName() {
        return FileKind.LOG.fileName(id);
    }

    byte[] fileHeader() {
        return Framing.allocate(FILE_HEADER_BYTES)
                .put(Framing.header(FileKind.LOG))
                .putLong(salt)
                .array();
    }

    byte[] frame(byte[] message, long offset, long sequence, long synced) {
        byte[] bytes = new byte[RECORD_HEADER_BYTES + message.length];
        ByteBuffer framed = Framing.wrap(bytes);
        framed.putInt(message.length)
                .putInt(Framing.checksum(message))
                .putLong(sequence)
                .putLong(synced);
        framed.putInt(signature(framed, 0, offset)).put(message);
        return bytes;
    }

    /** The header at a place in some bytes, if one was written for that offset of this file. */
    @Nullable
    RecordHeader readHeader(ByteBuffer bytes, int place, long offset) {
        long synced = bytes.getLong(place + SYNCED_AT);
        if (synced < FILE_HEADER_BYTES
                || synced > offset
                || bytes.getInt(place + SIGNED_BYTES) != signature(bytes, place, offset)) {
            return null;
        }
        return new RecordHeader(bytes.getInt(place), bytes.getInt(place + 4), bytes.getLong(place + 8), synced);
    }

    private int signature(ByteBuffer bytes, int place, long offset) {
        return Framing.checksum(Framing.allocate(SIGNED_BYTES + 2 * Long.BYTES)
                .put(bytes.slice(place, SIGNED_BYTES))
                .putLong(salt)
                .putLong(offset)
                .array());
    }
}
