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

/** Loads a stream through a server: sends it in pieces, has it loaded, and brings back the rejected rows. */
final class RemoteLoad {
    private final RemoteSession session;
    private final LoadRequest load;
    private final ExecutionOptions options;

    RemoteLoad(RemoteSession session, LoadRequest load, ExecutionOptions options) {
        this.session = session;
        this.load = load;
        this.options = options;
    }

    LoadReport run(InputStream content, int chunkBytes) throws SQLException {
        Path rejects = load.rejects();
        // Found out now, for after the load it would be too late.
        if (rejects != null && !isWritable(rejects)) {
            throw SqlErrors.of(SqlErrors.IO_ERROR, SqlErrors.oneLine("Cannot write the rejects to '" + rejects + "'"));
        }
        try {
            load.copy(content, chunkBytes, options.cancellation(), this::send);
        } catch (SQLException | RuntimeException e) {
            try {
                discard();
            } catch (SQLException alsoFailed) {
                e.addSuppressed(alsoFailed);
            }
            throw e;
        }
        Wire.Load.Builder request = Wire.Load.newBuilder()
                .setTable(load.table())
                .setName(load.name())
                .putAllOptions(load.options())
                .setRejects(rejects == null ? "" : rejects.toString())
                .setExecution(RemoteSession.execution("", List.of(), options));
        Wire.Reply reply = session.cancellableCall(session.nextCall().setLoad(request), options);
        Wire.Loaded loaded = reply.getLoaded();
        if (rejects != null) {
            download(rejects);
        }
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
            long offset = 0;
            ByteString chunk;
            do {
                chunk = session.call(session.nextCall().setReadRejects(offset)).getRejects();
                chunk.writeTo(out);
                offset += chunk.size();
            } while (!chunk.isEmpty());
        } catch (IOException e) {
            throw SqlErrors.of(
                    SqlErrors.IO_ERROR,
                    SqlErrors.oneLine("The good rows are loaded, but the rejects cannot be written to '" + file + "': "
                            + e.getMessage()),
                    e);
        }
        discard();
    }

    private void discard() throws SQLException {
        session.call(session.nextCall().setDiscardFiles(true));
    }
}
