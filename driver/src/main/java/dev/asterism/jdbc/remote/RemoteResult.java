package dev.asterism.jdbc.remote;

import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.jdbc.wire.FailureCodec;
import dev.asterism.jdbc.wire.FrameDecoder;
import dev.asterism.jdbc.wire.StatementCodec;
import dev.asterism.jdbc.wire.Wire;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A result on a server. It holds one reply's frames, and asks for the next when those are used up. */
final class RemoteResult implements Result {
    private final RemoteSession session;
    private final long execution;
    private final StatementKind kind;
    private final List<ResultColumn> columns;
    private final List<Long> updateCounts;
    private final ZoneId timeZone;
    private final List<String> notices;
    /** Set while the server holds the rest of the result. */
    private final AtomicBoolean live;

    private final Deque<Wire.Frame> frames = new ArrayDeque<>();
    private @Nullable SQLException failure;
    private int fetchSize;

    RemoteResult(
            RemoteSession session,
            long execution,
            List<ResultColumn> columns,
            Wire.Reply reply,
            AtomicBoolean live,
            int fetchSize) {
        this.fetchSize = fetchSize;
        this.session = session;
        this.execution = execution;
        this.kind = StatementCodec.kind(reply);
        this.columns = columns;
        this.updateCounts = reply.getUpdateCountsList();
        // A batch that gave no keys has no rows, and so no zone.
        this.timeZone = reply.getTimeZone().isEmpty() ? ZoneOffset.UTC : ZoneId.of(reply.getTimeZone());
        this.notices = reply.getNoticesList();
        this.live = live;
        accept(reply.getRows());
    }

    private void accept(Wire.Rows rows) {
        frames.addAll(rows.getFramesList());
        live.set(rows.getMore());
        failure = rows.hasFailure() ? FailureCodec.decode(rows.getFailure()) : null;
    }

    @Override
    public StatementKind kind() {
        return kind;
    }

    @Override
    public List<ResultColumn> columns() {
        return columns;
    }

    @Override
    public long updateCount() {
        return updateCounts.stream().mapToLong(Long::longValue).sum();
    }

    /** One for each run of the statement. */
    List<Long> updateCounts() {
        return updateCounts;
    }

    @Override
    public ZoneId timeZone() {
        return timeZone;
    }

    @Override
    public List<String> notices() {
        return notices;
    }

    @Override
    public @Nullable Frame next() throws SQLException {
        while (frames.isEmpty() && live.get()) {
            accept(session.fetch(execution, fetchSize));
        }
        if (frames.isEmpty() && failure != null) {
            throw failure;
        }
        return frames.isEmpty() ? null : FrameDecoder.decode(frames.remove());
    }

    @Override
    public boolean isExhausted() {
        return frames.isEmpty() && !live.get() && failure == null;
    }

    @Override
    public void setFetchSize(int rows) {
        fetchSize = rows;
    }

    @Override
    public void close() throws SQLException {
        frames.clear();
        if (live.getAndSet(false)) {
            session.release(execution);
        }
    }
}
