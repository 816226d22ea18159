package dev.asterism.jdbc.remote;

import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.jdbc.error.SqlErrors;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of several results of one shape, read whole. */
final class GatheredRows implements Result {
    private final Deque<Frame> frames = new ArrayDeque<>();
    private List<ResultColumn> columns = List.of();
    private ZoneId timeZone = ZoneOffset.UTC;
    private StatementKind kind = StatementKind.UNKNOWN;
    private long rowCount;

    /** Reads a result to its end. */
    void add(Result result) throws SQLException {
        try (result) {
            if (!columns.isEmpty() && !columns.equals(result.columns())) {
                throw SqlErrors.unsupported("A batch whose runs return different types");
            }
            kind = result.kind();
            columns = result.columns();
            timeZone = result.timeZone();
            for (Frame frame = result.next(); frame != null; frame = result.next()) {
                frames.add(frame);
                rowCount += frame.rowCount();
            }
        }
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
        return rowCount;
    }

    @Override
    public ZoneId timeZone() {
        return timeZone;
    }

    @Override
    public @Nullable Frame next() {
        return frames.poll();
    }

    @Override
    public boolean isExhausted() {
        return frames.isEmpty();
    }

    @Override
    public void close() {
        frames.clear();
    }
}
