package dev.asterism.jdbc.remote;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.LoadReport;
import dev.asterism.jdbc.backend.LoadRequest;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.wire.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** Moves a stream through a server in pieces: rows to load on the way there, and rejected or exported rows on the way back. */
final class RemoteLoad {
    private final RemoteSession session;
    private final ExecutionOptions options;

    RemoteLoad(RemoteSession session, ExecutionOptions options) {
        this.session = session;
        this.options = options;
    }

    LoadReport load(LoadRequest load, InputStream content) throws SQLException {
        Path rejects = load.rejects();
        // Found out now, for after the load it would be too late.
        if (rejects != null && !isWritable(rejects)) {
            throw SqlErrors.of(SqlErrors.IO_ERROR, SqlErrors.oneLine("Cannot write the rejects to '" + rejects + "'"));
        }
        upload(load, content);
        Wire.Load.Builder request = Wire.Load.newBuilder()
                .setTable(load.table())
                .setName(load.name())
                .putAllOptions(load.options())
                .setRejects(rejects == null ? "" : rejects.toString())
                .setExecution(RemoteSession.execution("", List.of(), options));
        Wire.Reply reply = session.cancellableCall(session.nextCall().setLoad(request), options);
        if (rejects != null) {
            download(rejects);
        }
        return report(reply);
    }

    LoadReport copyIn(String sql, String name, InputStream content) throws SQLException {
        Wire.Load.Builder request =
                Wire.Load.newBuilder().setName(name).setExecution(RemoteSession.execution(sql, List.of(), options));
        upload(LoadRequest.ofCopy(name), content);
        return report(session.cancellableCall(session.nextCall().setCopyIn(request), options));
    }

    long copyOut(String sql, OutputStream content) throws SQLException {
        Wire.Reply reply = session.cancellableCall(
                session.nextCall().setCopyOut(RemoteSession.execution(sql, List.of(), options)), options);
        try {
            download(content);
        } catch (IOException e) {
            throw SqlErrors.of(SqlErrors.IO_ERROR, SqlErrors.oneLine("Cannot write the rows: " + e.getMessage()), e);
        } finally {
            discard();
        }
        return reply.getLoaded().getRows();
    }

    private void upload(LoadRequest load, InputStream content) throws SQLException {
        try {
            load.copy(
                    content,
                    Math.min(LoadRequest.CHUNK_BYTES, session.maxRequestBytes() / 2),
                    options.cancellation(),
                    this::send);
        } catch (SQLException | RuntimeException e) {
            try {
                discard();
            } catch (SQLException alsoFailed) {
                e.addSuppressed(alsoFailed);
            }
            throw e;
        }
    }

    private static LoadReport report(Wire.Reply reply) {
        Wire.Loaded loaded = reply.getLoaded();
        return new LoadReport(
                loaded.getRows(), loaded.getRejectedRows(), loaded.getCreated(), List.copyOf(reply.getNoticesList()));
    }

    private static boolean isWritable(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        return Files.exists(file)
                ? Files.isWritable(file) && !Files.isDirectory(file)
                : folder != null && Files.isDirectory(folder) && Files.isWritable(folder);
    }

    private void send(long offset, byte[] chunk) throws SQLException {
        session.call(session.nextCall()
                .setUpload(Wire.Upload.newBuilder().setOffset(offset).setData(UnsafeByteOperations.unsafeWrap(chunk))));
    }

    private void download(Path file) throws SQLException {
        try (OutputStream out = Files.newOutputStream(file)) {
            download(out);
        } catch (IOException e) {
            throw SqlErrors.of(
                    SqlErrors.IO_ERROR,
                    SqlErrors.oneLine("The good rows are loaded, but the rejects cannot be written to '" + file + "': "
                            + e.getMessage()),
                    e);
        }
        discard();
    }

    private void download(OutputStream out) throws SQLException, IOException {
        long offset = 0;
        ByteString chunk;
        do {
            chunk = session.call(session.nextCall().setReadRejects(offset)).getRejects();
            chunk.writeTo(out);
            offset += chunk.size();
        } while (!chunk.isEmpty());
    }

    private void discard() throws SQLException {
        session.call(session.nextCall().setDiscardFiles(true));
    }
}
