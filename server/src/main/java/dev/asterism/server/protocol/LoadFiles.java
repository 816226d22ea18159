package dev.asterism.server.protocol;

import dev.asterism.engine.file.Spool;
import dev.asterism.jdbc.backend.LoadRequest;
import dev.asterism.jdbc.error.SqlErrors;
import java.sql.SQLException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The file that a session is sending, and the rows that its last load rejected or its last {@code COPY} exported. Any thread may close it. */
final class LoadFiles implements AutoCloseable {
    private final Supplier<Spool> newSpool;
    private @Nullable Spool upload;
    private @Nullable Spool rejects;
    private boolean closed;

    LoadFiles(Supplier<Spool> newSpool) {
        this.newSpool = newSpool;
    }

    /** A piece at offset 0 starts a new file. */
    synchronized void append(long offset, byte[] chunk) throws SQLException {
        if (offset == 0 && !closed) {
            discard();
            upload = newSpool.get();
        }
        upload().append(offset, chunk);
    }

    synchronized Spool upload() throws SQLException {
        return require(upload);
    }

    /** Makes room for the rejects of the uploaded file. */
    synchronized Spool newRejects() throws SQLException {
        require(upload);
        if (rejects == null) {
            rejects = newSpool.get();
        }
        return rejects;
    }

    /** Makes room for exported rows, which are read as rejects are. */
    synchronized Spool newExport() throws SQLException {
        discard();
        rejects = closed ? null : newSpool.get();
        return require(rejects);
    }

    synchronized byte[] readRejects(long offset) throws SQLException {
        SqlErrors.requireNotNegative("offset", offset);
        return require(rejects).read(offset, LoadRequest.CHUNK_BYTES);
    }

    private static Spool require(@Nullable Spool file) throws SQLException {
        if (file == null) {
            throw SqlErrors.of(SqlErrors.PROTOCOL_VIOLATION, "The connection has no such file of a load");
        }
        return file;
    }

    synchronized void discardUpload() {
        if (upload != null) {
            upload.close();
            upload = null;
        }
    }

    synchronized void discard() {
        discardUpload();
        if (rejects != null) {
            rejects.close();
            rejects = null;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        discard();
    }
}
