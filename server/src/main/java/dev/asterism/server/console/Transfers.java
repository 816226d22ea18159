package dev.asterism.server.console;

import dev.asterism.engine.file.Spool;
import dev.asterism.jdbc.backend.LoadRequest;
import dev.asterism.jdbc.error.SqlErrors;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The files that a page has sent, and the one that it is to fetch. They lie in temporary space. Any thread may close them. */
final class Transfers implements AutoCloseable {
    private static final int MAX_UPLOADS = 100;

    private final Supplier<Spool> newSpool;
    private final Map<Long, Spool> uploads = new HashMap<>();
    private @Nullable Spool download;
    private boolean closed;

    Transfers(Supplier<Spool> newSpool) {
        this.newSpool = newSpool;
    }

    /** A piece at offset 0 starts the file anew. */
    synchronized void append(long file, long offset, byte[] piece) throws SQLException {
        if (offset == 0) {
            discard(file);
            if (uploads.size() == MAX_UPLOADS) {
                throw SqlErrors.of(SqlErrors.LIMIT_EXCEEDED, "At most " + MAX_UPLOADS + " files can wait to be loaded");
            }
            uploads.put(file, open());
        }
        upload(file).append(offset, piece);
    }

    synchronized Spool upload(long file) throws SQLException {
        return require(uploads.get(file));
    }

    synchronized void discard(long file) {
        Spool upload = uploads.remove(file);
        if (upload != null) {
            upload.close();
        }
    }

    /** An empty file, in place of the last one. */
    synchronized Spool newDownload() throws SQLException {
        discardDownload();
        download = open();
        return download;
    }

    /** The empty piece at the end frees the file. */
    synchronized byte[] read(long offset) throws SQLException {
        SqlErrors.requireNotNegative("offset", offset);
        byte[] piece = require(download).read(offset, LoadRequest.CHUNK_BYTES);
        if (piece.length == 0) {
            discardDownload();
        }
        return piece;
    }

    synchronized void discardDownload() {
        if (download != null) {
            download.close();
            download = null;
        }
    }

    private Spool open() throws SQLException {
        if (closed) {
            throw SqlErrors.of(SqlErrors.CONNECTION_CLOSED, "The connection is closed");
        }
        return newSpool.get();
    }

    private static Spool require(@Nullable Spool file) throws SQLException {
        if (file == null) {
            throw SqlErrors.of(SqlErrors.PROTOCOL_VIOLATION, "The session has no such file");
        }
        return file;
    }

    @Override
    public synchronized void close() {
        closed = true;
        List.copyOf(uploads.keySet()).forEach(this::discard);
        discardDownload();
    }
}
