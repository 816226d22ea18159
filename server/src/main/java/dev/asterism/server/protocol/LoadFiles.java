package dev.asterism.server.protocol;

import dev.asterism.jdbc.backend.SpooledFile;
import dev.asterism.jdbc.error.SqlErrors;
import java.nio.file.Path;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The file that a session is sending, and the rows that its last load rejected. Any thread may close it. */
final class LoadFiles implements AutoCloseable {
    private @Nullable SpooledFile upload;
    private @Nullable SpooledFile rejects;
    private boolean closed;

    /** A piece at offset 0 starts a new file. */
    synchronized void append(long offset, byte[] chunk) throws SQLException {
        if (offset == 0 && !closed) {
            discard();
            upload = new SpooledFile();
        }
        require(upload).append(offset, chunk);
    }

    synchronized Path upload() throws SQLException {
        return require(upload).path();
    }

    /** Makes room for the rejects of the uploaded file. */
    synchronized Path newRejects() throws SQLException {
        require(upload);
        if (rejects == null) {
            rejects = new SpooledFile();
        }
        return rejects.path();
    }

    synchronized byte[] readRejects(long offset) throws SQLException {
        SqlErrors.requireNotNegative("offset", offset);
        return require(rejects).read(offset);
    }

    private static SpooledFile require(@Nullable SpooledFile file) throws SQLException {
        if (file == null) {
            throw SqlErrors.of(SqlErrors.PROTOCOL_VIOLATION, "The connection has no such file of a load");
        }
        return file;
    }

    synchronized void discardUpload() throws SQLException {
        SpooledFile discarded = upload;
        upload = null;
        if (discarded != null) {
            discarded.close();
        }
    }

    synchronized void discard() throws SQLException {
        SpooledFile discarded = rejects;
        rejects = null;
        try (discarded) {
            discardUpload();
        }
    }

    @Override
    public synchronized void close() throws SQLException {
        closed = true;
        discard();
    }
}
