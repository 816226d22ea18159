package dev.asterism.server.protocol;

import com.google.protobuf.UnsafeByteOperations;
import dev.asterism.engine.file.FileLoad;
import dev.asterism.engine.file.Spool;
import dev.asterism.engine.session.EngineSession;
import dev.asterism.jdbc.backend.BatchAnswer;
import dev.asterism.jdbc.backend.Description;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.backend.LoadReport;
import dev.asterism.jdbc.backend.Prepared;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.wire.FailureCodec;
import dev.asterism.jdbc.wire.FrameEncoder;
import dev.asterism.jdbc.wire.ParameterCodec;
import dev.asterism.jdbc.wire.RecentShapes;
import dev.asterism.jdbc.wire.ShapeCodec;
import dev.asterism.jdbc.wire.StatementCodec;
import dev.asterism.jdbc.wire.Wire;
import dev.asterism.server.session.Client;
import dev.asterism.server.session.Failures;
import dev.asterism.server.session.RowStream;
import java.lang.ref.SoftReference;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A session of our driver. Calls run one at a time, and the reply to the last is kept: a call that arrives again, even
 * while it is still running, gets that reply and does not run twice.
 */
final class DriverClient implements Client {
    /** Small, so that a result that nobody reads costs little; large enough for most results to need no fetch. */
    private static final int FIRST_REPLY_BYTES = 64 << 10;

    private static final int REPLY_BYTES = 1 << 20;
    private static final int KEPT_REPLY_BYTES = 16 << 10;
    /** A slow query's rows are sent after this long, though there is room for more. */
    private static final Duration GATHER_TIME = Duration.ofMillis(100);

    private static final int MAX_BATCH_ROWS = 1 << 22;
    /** The reply that stands if a call ends without making one. */
    private static final byte[] NO_REPLY = ProtocolService.failure(SqlErrors.of(
            SqlErrors.CONNECTION_LOST, "The server could not answer the last request, which may or may not have run"));

    private final EngineSession session;

    private final Cancellations cancellations = new Cancellations();
    private final Map<Long, RowStream> results = new HashMap<>();
    private final LoadFiles files;
    private final RecentShapes shapes = new RecentShapes();
    private long lastNumber;
    private byte[] lastReply = NO_REPLY;
    /** Takes the place of the last reply if that has many rows, which are given up before the heap runs out. */
    private @Nullable SoftReference<byte[]> lastRows;

    DriverClient(EngineSession session) {
        this.files = new LoadFiles(session::newSpool);
        this.session = session;
    }

    synchronized byte[] call(Wire.CallRequest request) throws SQLException {
        long number = request.getNumber();
        if (number < Math.max(1, lastNumber)) {
            throw SqlErrors.of(SqlErrors.PROTOCOL_VIOLATION, "Call " + number + " came after call " + lastNumber);
        }
        if (number > lastNumber) {
            lastNumber = number;
            lastReply = NO_REPLY;
            lastRows = null;
            Wire.Reply.Builder reply;
            try {
                reply = run(request);
            } catch (SQLException | RuntimeException | VirtualMachineError e) {
                reply = Wire.Reply.newBuilder().setFailure(FailureCodec.encode(Failures.forClient(e)));
            }
            byte[] encoded =
                    reply.setInTransaction(session.inTransaction()).build().toByteArray();
            if (reply.hasRows() && encoded.length > KEPT_REPLY_BYTES) {
                lastRows = new SoftReference<>(encoded);
            } else {
                lastReply = encoded;
            }
            return encoded;
        }
        return lastRows == null ? lastReply : Objects.requireNonNullElse(lastRows.get(), NO_REPLY);
    }

    private Wire.Reply.Builder run(Wire.CallRequest request) throws SQLException {
        Wire.Reply.Builder reply = Wire.Reply.newBuilder();
        return switch (request.getActionCase()) {
            case DESCRIBE -> {
                Description description =
                        prepare(request.getDescribe(), request).describe();
                yield reply.setStatementKind(description.kind().name())
                        .setShape(ShapeCodec.encode(description.columns(), description.parameters()));
            }
            case EXECUTE -> execute(request, request.getExecute());
            case BATCH -> batch(request, request.getBatch());
            case RETURNING_BATCH -> batch(request, request.getReturningBatch());
            case FETCH -> reply.setRows(fetch(request.getFetch(), request.getFetchSize(), REPLY_BYTES));
            case RELEASE -> {
                release(request.getRelease());
                yield reply;
            }
            case UPLOAD -> {
                // The engine would refuse the load, but only once the file had filled the disk.
                if (!session.mayLoad()) {
                    throw SqlErrors.of(SqlErrors.NOT_ALLOWED, "A user who can write no table may not load files");
                }
                files.append(
                        request.getUpload().getOffset(),
                        request.getUpload().getData().toByteArray());
                yield reply;
            }
            case LOAD -> load(request.getNumber(), request.getLoad());
            case COPY_IN -> copyIn(request.getNumber(), request.getCopyIn());
            case COPY_OUT -> copyOut(request.getNumber(), request.getCopyOut());
            case READ_REJECTS ->
                reply.setRejects(UnsafeByteOperations.unsafeWrap(files.readRejects(request.getReadRejects())));
            case DISCARD_FILES -> {
                files.discard();
                yield reply;
            }
            case ACTION_NOT_SET -> throw SqlErrors.of(SqlErrors.PROTOCOL_VIOLATION, "The call has no known action");
        };
    }

    private Prepared prepare(String sql, Wire.CallRequest request) throws SQLException {
        return session.prepare(StatementCodec.decode(sql, request.getPreparation(), request.hasReturningBatch()));
    }

    private Wire.Reply.Builder execute(Wire.CallRequest request, Wire.Execution execution) throws SQLException {
        long number = request.getNumber();
        List<@Nullable Object> parameters =
                ParameterCodec.decode(execution.getParametersList(), 1).get(0);
        try {
            Result result = prepare(execution.getSql(), request).execute(parameters, options(number, execution));
            return firstRows(number, execution.getSql(), result, request.getFetchSize())
                    .addUpdateCounts(result.updateCount());
        } catch (SQLException | RuntimeException e) {
            release(number);
            throw e;
        }
    }

    private Wire.Reply.Builder firstRows(long number, String sql, Result result, int fetchSize) throws SQLException {
        results.put(number, new RowStream(result));
        Wire.Reply.Builder reply = Wire.Reply.newBuilder()
                .setStatementKind(result.kind().name())
                .addAllNotices(result.notices())
                .setTimeZone(result.timeZone().getId())
                .setRows(fetch(number, fetchSize, FIRST_REPLY_BYTES));
        return shapes.send(sql, result.columns(), reply);
    }

    private Wire.Reply.Builder batch(Wire.CallRequest request, Wire.Execution execution) throws SQLException {
        long number = request.getNumber();
        try {
            BatchAnswer answer = prepare(execution.getSql(), request)
                    .executeBatch(parameterRows(execution), options(number, execution));
            Result keys = answer.keys();
            if (keys == null) {
                release(number);
                return Wire.Reply.newBuilder().addAllUpdateCounts(answer.counts());
            }
            return firstRows(number, execution.getSql(), keys, 0).addAllUpdateCounts(answer.counts());
        } catch (SQLException | RuntimeException e) {
            release(number);
            throw e;
        }
    }

    private static List<List<@Nullable Object>> parameterRows(Wire.Execution execution) throws SQLException {
        if (execution.getRowCount() > MAX_BATCH_ROWS) {
            throw SqlErrors.of(SqlErrors.LIMIT_EXCEEDED, "A batch may have at most " + MAX_BATCH_ROWS + " rows");
        }
        return ParameterCodec.decode(execution.getParametersList(), execution.getRowCount());
    }

    private Wire.Reply.Builder load(long number, Wire.Load load) throws SQLException {
        boolean keepRejects = false;
        try {
            Spool rejects = load.getRejects().isEmpty() ? null : files.newRejects();
            LoadReport report = session.load(
                    FileLoad.ofUpload(
                            load.getTable(), files.upload(), load.getName(), load.getOptionsMap(), rejects, false),
                    options(number, load.getExecution()));
            keepRejects = rejects != null;
            Wire.Reply.Builder reply = Wire.Reply.newBuilder()
                    .setLoaded(Wire.Loaded.newBuilder()
                            .setRows(report.rows())
                            .setRejectedRows(report.rejectedRows())
                            .setCreated(report.created()));
            return reply.addAllNotices(report.notices());
        } finally {
            cancellations.end(number);
            if (keepRejects) {
                files.discardUpload();
            } else {
                files.discard();
            }
        }
    }

    private Wire.Reply.Builder copyIn(long number, Wire.Load copy) throws SQLException {
        try {
            Wire.Execution execution = copy.getExecution();
            LoadReport report =
                    session.copyIn(execution.getSql(), copy.getName(), files.upload(), options(number, execution));
            return Wire.Reply.newBuilder()
                    .setLoaded(Wire.Loaded.newBuilder().setRows(report.rows()))
                    .addAllNotices(report.notices());
        } finally {
            cancellations.end(number);
            files.discard();
        }
    }

    private Wire.Reply.Builder copyOut(long number, Wire.Execution copy) throws SQLException {
        try {
            long rows = session.copyOut(copy.getSql(), files.newExport().asStream(), options(number, copy));
            return Wire.Reply.newBuilder().setLoaded(Wire.Loaded.newBuilder().setRows(rows));
        } catch (SQLException | RuntimeException failure) {
            files.discard();
            throw failure;
        } finally {
            cancellations.end(number);
        }
    }

    private ExecutionOptions options(long number, Wire.Execution execution) throws SQLException {
        SqlErrors.requireNotNegative("row limit", execution.getMaxRows());
        SqlErrors.requireNotNegative("timeout", execution.getTimeoutMillis());
        return new ExecutionOptions(
                execution.getAutoCommit(),
                execution.getReadOnly(),
                execution.getMaxRows(),
                Duration.ofMillis(execution.getTimeoutMillis()),
                cancellations.start(number));
    }

    private Wire.Rows.Builder fetch(long execution, int fetchSize, int byteLimit) throws SQLException {
        RowStream stream = results.get(execution);
        if (stream == null) {
            throw SqlErrors.of(SqlErrors.INVALID_CURSOR_STATE, "The server has no result of call " + execution);
        }
        Wire.Rows.Builder rows = Wire.Rows.newBuilder();
        try {
            gather(stream, fetchSize > 0 ? fetchSize : Integer.MAX_VALUE, byteLimit, rows);
            stream.pause();
            rows.setMore(!stream.isExhausted());
        } catch (SQLException | RuntimeException | VirtualMachineError e) {
            rows.setFailure(FailureCodec.encode(Failures.forClient(e)));
        }
        if (!rows.getMore()) {
            release(execution);
        }
        return rows;
    }

    private static void gather(RowStream stream, int rowLimit, int byteLimit, Wire.Rows.Builder rows)
            throws SQLException {
        long start = System.nanoTime();
        // Half full is full enough: the last frame would otherwise be cut into ever smaller pieces.
        for (int bytes = 0, room = rowLimit; bytes < byteLimit / 2 && room > 0; ) {
            Frame frame = stream.frame();
            if (frame == null) {
                return;
            }
            Wire.Frame encoded =
                    FrameEncoder.encode(stream.columns(), frame, stream.position(), room, byteLimit - bytes);
            room -= encoded.getRowCount();
            rows.addFrames(encoded);
            stream.skip(encoded.getRowCount());
            // A row counts even when it packs into nothing.
            bytes += Math.max(encoded.getSerializedSize(), encoded.getRowCount());
            if (System.nanoTime() - start > GATHER_TIME.toNanos()) {
                return;
            }
        }
    }

    private void release(long execution) throws SQLException {
        cancellations.end(execution);
        RowStream stream = results.remove(execution);
        if (stream != null) {
            stream.close();
        }
    }

    void cancel(long execution) {
        cancellations.cancel(execution);
    }

    /** The answer to a ping. A session that the database has ended is not alive, though the server still knows it. */
    byte[] ping() throws SQLException {
        if (!session.isValid(Duration.ZERO)) {
            throw SqlErrors.of(SqlErrors.CONNECTION_CLOSED, "The database has ended this connection");
        }
        Wire.Reply.Builder reply = Wire.Reply.newBuilder();
        session.progress().ifPresent(reply::setProgress);
        return reply.build().toByteArray();
    }

    @Override
    public boolean pings() {
        return true;
    }

    @Override
    public void close() throws SQLException {
        try (files) {
            session.close();
        }
    }
}
