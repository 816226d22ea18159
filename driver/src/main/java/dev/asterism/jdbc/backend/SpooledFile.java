package dev.asterism.jdbc.backend;

import dev.asterism.jdbc.error.SqlErrors;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;

/** A temporary file, private to this user, that gathers a stream: loading reads its input more than once. */
public final class SpooledFile implements AutoCloseable {
    public static final int CHUNK_BYTES = 1 << 20;

    private final Path path;
    private long size;

    public SpooledFile() throws SQLException {
        try {
            path = Files.createTempFile("asterism-load-", ".tmp");
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public Path path() {
        return path;
    }

    public void append(long offset, byte[] chunk) throws SQLException {
        if (offset != size) {
            throw SqlErrors.of(
                    SqlErrors.PROTOCOL_VIOLATION, "The upload is at byte " + size + ", and cannot go on at " + offset);
        }
        try {
            Files.write(path, chunk, StandardOpenOption.APPEND);
            size += chunk.length;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** The piece from an offset on; empty at the end. */
    public byte[] read(long offset) throws SQLException {
        try (SeekableByteChannel file = Files.newByteChannel(path)) {
            return Channels.newInputStream(file.position(offset)).readNBytes(CHUNK_BYTES);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() throws SQLException {
        try {
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static SQLException failure(IOException cause) {
        String reason = SqlErrors.oneLine(String.valueOf(cause.getMessage()));
        return SqlErrors.of(
                reason.contains("No space left") ? SqlErrors.DISK_FULL : SqlErrors.IO_ERROR,
                "Cannot use a temporary file for the load: " + reason,
                cause);
    }
}
