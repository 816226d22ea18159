package dev.asterism.server.protocol;

import dev.asterism.jdbc.backend.Description;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.wire.FrameEncoder;
import dev.asterism.jdbc.wire.ParameterCodec;
import dev.asterism.jdbc.wire.ShapeCodec;
import dev.asterism.jdbc.wire.Wire;
import dev.asterism.server.session.Client;
import dev.asterism.server.session.Failures;
import dev.asterism.server.session.RowStream;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A session of our driver. Calls run one at a time, and the reply to the last is kept: a call that arrives again, even
 * while it is still running, gets that reply and does not run twice.
 */
final class DriverClient implements Client {
    /** Small, so that a result that nobody reads costs little; large enough for most results to need no fetch. */
    private static final int FIRST_REPLY_BYTES = 64 << 10;

    private static final int REPLY_BYTES = 1 << 20;
    /** A slow query's rows are sent after this long, though there is room for more. */
    private static final Duration GATHER_TIME = Duration.ofMillis(100);

    private static final int MAX_OPEN_RESULTS = 1000;
    private static final int MAX_BATCH_ROWS = 1 << 22;
    /** The reply that stands if a call ends without making one. */
    private static final byte[] NO_REPLY = ProtocolService.failure(SqlErrors.of(
            SqlErrors.CONNECTION_LOST, "The server could not answer the last request, which may or may not have run"));

    private final Session session;
    private final Cancellations cancellations = new Cancellations();
    private final Map<Long, RowStream> results = new HashMap<>();
    private long lastNumber;
    private byte[] lastReply = NO_REPLY;

    DriverClient(Session session) {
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
            try {
                lastReply = run(request).build().toByteArray();
            } catch (SQLException | RuntimeException | VirtualMachineError e) {
                lastReply = ProtocolService.failure(e);
            }
        }
        return lastReply;
    }

    private Wire.Reply.Builder run(Wire.CallRequest request) throws SQLException {
        Wire.Reply.Builder reply = Wire.Reply.newBuilder();
        return switch (request.getActionCase()) {
            case DESCRIBE -> reply.setShape(ShapeCodec.encode(session.describe(request.getDescribe())));
            case EXECUTE -> execute(request.getNumber(), request.getExecute());
            case BATCH -> batch(request.getNumber(), request.getBatch());
            case FETCH -> reply.setRows(fetch(request.getFetch(), REPLY_BYTES));
            case RELEASE -> {
                release(request.getRelease());
                yield reply;
            }
            case ACTION_NOT_SET -> throw SqlErrors.of(SqlErrors.PROTOCOL_VIOLATION, "The call has no known action");
        };
    }

    private Wire.Reply.Builder execute(long number, Wire.Execution execution) throws SQLException {
        if (results.size() >= MAX_OPEN_RESULTS) {
            throw SqlErrors.of(
                    SqlErrors.LIMIT_EXCEEDED, "The connection has " + MAX_OPEN_RESULTS + " unread results; close some");
        }
        List<@Nullable Object> parameters =
                ParameterCodec.decode(execution.getParametersList(), 1).get(0);
        try {
            Result result = session.execute(execution.getSql(), parameters, options(number, execution));
            results.put(number, new RowStream(result));
            return Wire.Reply.newBuilder()
                    .setShape(ShapeCodec.encode(new Description(result.columns(), List.of())))
                    .addUpdateCounts(result.updateCount())
                    .setTimeZone(result.timeZone().getId())
                    .setRows(fetch(number, FIRST_REPLY_BYTES));
        } catch (SQLException | RuntimeException e) {
            release(number);
            throw e;
        }
    }

    private Wire.Reply.Builder batch(long number, Wire.Execution execution) throws SQLException {
        if (execution.getRowCount() > MAX_BATCH_ROWS) {
            throw SqlErrors.of(SqlErrors.LIMIT_EXCEEDED, "A batch may have at most " + MAX_BATCH_ROWS + " rows");
        }
        List<List<@Nullable Object>> rows =
                ParameterCodec.decode(execution.getParametersList(), execution.getRowCount());
        try {
            Wire.Reply.Builder reply = Wire.Reply.newBuilder();
            Arrays.stream(session.executeBatch(execution.getSql(), rows, options(number, execution)))
                    .forEach(reply::addUpdateCounts);
            return reply;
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

    private Wire.Rows.Builder fetch(long execution, int byteLimit) throws SQLException {
        RowStream stream = results.get(execution);
        if (stream == null) {
            throw SqlErrors.of(SqlErrors.INVALID_CURSOR_STATE, "The server has no result of call " + execution);
        }
        Wire.Rows.Builder rows = Wire.Rows.newBuilder();
        try {
            gather(stream, byteLimit, rows);
            rows.setMore(!stream.isExhausted());
        } catch (SQLException | RuntimeException | VirtualMachineError e) {
            rows.setFailure(ShapeCodec.encode(Failures.forClient(e)));
        }
        if (!rows.getMore()) {
            release(execution);
        }
        return rows;
    }

    private static void gather(RowStream stream, int byteLimit, Wire.Rows.Builder rows) throws SQLException {
        long start = System.nanoTime();
        // Half full is full enough: the last frame would otherwise be cut into ever smaller pieces.
        for (int bytes = 0; bytes < byteLimit / 2; ) {
            Frame frame = stream.frame();
            if (frame == null) {
                return;
            }
            Wire.Frame encoded = FrameEncoder.encode(stream.columns(), frame, stream.position(), byteLimit - bytes);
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

    @Override
    public boolean pings() {
        return true;
    }

    @Override
    public void close() throws SQLException {
        session.close();
    }
}
