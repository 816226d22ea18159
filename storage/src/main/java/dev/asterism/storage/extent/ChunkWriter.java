package dev.asterism.storage.extent;

import dev.asterism.storage.file.OpenFile;
import dev.asterism.storage.format.Framing;
import dev.asterism.storage.format.Stored;
import java.io.ByteArrayOutputStream;

/** Appends checksummed chunks to a file, in few large writes. */
final class ChunkWriter {
    private static final int WRITE_BYTES = 128 << 10;

    private final OpenFile file;
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    private long written;

    ChunkWriter(OpenFile file, byte[] header) {
        this.file = file;
        buffer.writeBytes(header);
    }

    Stored.Chunk add(byte[] bytes) {
        Stored.Chunk chunk = Stored.Chunk.newBuilder()
                .setOffset(written + buffer.size())
                .setLength(bytes.length)
                .setChecksum(Framing.checksum(bytes))
                .build();
        buffer.writeBytes(bytes);
        if (buffer.size() >= WRITE_BYTES) {
            flush();
        }
        return chunk;
    }

    void end(byte[] trailer) {
        buffer.writeBytes(trailer);
        flush();
    }

    private void flush() {
        file.write(written, buffer.toByteArray());
        written += buffer.size();
        buffer.reset();
    }
}
