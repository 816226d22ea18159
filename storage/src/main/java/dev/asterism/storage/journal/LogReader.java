package dev.asterism.storage.journal;

import dev.asterism.storage.file.Folder;
import dev.asterism.storage.file.OpenFile;
import dev.asterism.storage.format.Framing;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a log to its last whole record, and tells a torn end from damage. */
final class LogReader {
    private final Folder folder;
    private final OpenFile file;
    private final LogFormat format;
    private final long size;
    private long end = LogFormat.FILE_HEADER_BYTES;
    private long sequence;

    LogReader(Folder folder, OpenFile file, LogFormat format) {
        this.folder = folder;
        this.file = file;
        this.format = format;
        this.size = file.size();
        if (!Arrays.equals(file.read(0, LogFormat.FILE_HEADER_BYTES), format.fileHeader())) {
            throw folder.damaged(file.name(), "its header is not the one that the manifest expects");
        }
    }

    /** The next record's message; null after the last. */
    byte @Nullable [] next() {
        long start = end + LogFormat.RECORD_HEADER_BYTES;
        if (start > size) {
            return null;
        }
        LogFormat.RecordHeader header =
                format.readHeader(Framing.wrap(file.read(end, LogFormat.RECORD_HEADER_BYTES)), 0, end);
        if (header != null && header.sequence() == sequence + 1 && header.length() <= size - start) {
            byte[] message = file.read(start, header.length());
            if (Framing.checksum(message) == header.checksum()) {
                end = start + message.length;
                sequence++;
                return message;
            }
        }
        requireNeverSynced();
        return null;
    }

    /** A bad record may be a write that a crash cut short, unless a later record says that it had been synced. */
    private void requireNeverSynced() {
        ByteBuffer rest = Framing.wrap(file.read(end, Math.toIntExact(size - end)));
        for (int place = 1; place + LogFormat.RECORD_HEADER_BYTES <= rest.capacity(); place++) {
            LogFormat.RecordHeader later = format.readHeader(rest, place, end + place);
            if (later != null && later.synced() > end) {
                throw folder.damaged(file.name(), "the committed record at offset " + end + " has a wrong checksum");
            }
        }
    }

    long end() {
        return end;
    }

    long sequence() {
        return sequence;
    }
}
