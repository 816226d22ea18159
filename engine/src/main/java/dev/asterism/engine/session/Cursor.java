package dev.asterism.engine.session;

import com.google.common.math.LongMath;
import dev.asterism.engine.client.Failures;
import dev.asterism.jdbc.backend.Cancellation;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.planner.OutputColumn;
import dev.asterism.planner.statement.SessionStatement;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An open result that SQL reads forwards, some rows at a time. */
final class Cursor {
    private final StreamingResult result;
    private final Cancellation cancellation;

    /** How many rows have been taken from the result. */
    private long taken;

    /** How many the fetches so far have asked for. It is ahead when one was not read to its end. */
    private long asked;

    Cursor(StreamingResult result, Cancellation cancellation) {
        this.result = result;
        this.cancellation = cancellation;
    }

    List<OutputColumn> outputs() {
        return result.outputs();
    }

    /** A cancel of the fetch ends the cursor's query. */
    Result fetch(SessionStatement.Fetch fetch, ExecutionOptions options) {
        long ahead = fetch.motion() == SessionStatement.Motion.ABSOLUTE && fetch.number() > 0
                ? fetch.number() - asked
                : fetch.number();
        if (ahead < 0 || (ahead == 0 && asked > 0)) {
            throw new AsterismException(SqlState.NOT_IN_PREREQUISITE_STATE, "cursor can only scan forward");
        }
        long to = LongMath.saturatedAdd(asked, ahead);
        long from = fetch.motion() == SessionStatement.Motion.FORWARD ? asked : Math.max(0, to - 1);
        asked = to;
        Part part = new Part(
                from,
                options.maxRows() > 0 && fetch.givesRows()
                        ? Math.min(to, LongMath.saturatedAdd(from, options.maxRows()))
                        : to);
        options.cancellation().onCancel(part::cancel);
        if (fetch.givesRows()) {
            part.first = part.read();
            return part;
        }
        try (part) {
            long rows = 0;
            for (Frame frame = part.read(); frame != null; frame = part.read()) {
                rows += frame.rowCount();
            }
            return new CountResult(StatementKind.MOVE, rows, result.timeZone(), List.of());
        }
    }

    /** The next rows, up to one of a number; null at the end. */
    private @Nullable Frame takeUpTo(long end) {
        Frame frame = taken < end ? result.take() : null;
        if (frame == null) {
            return null;
        }
        int count = (int) Math.min(frame.rowCount(), end - taken);
        if (count < frame.rowCount()) {
            result.unread(frame.rowCount() - count);
        }
        taken += count;
        return new Frame(count, frame.columns());
    }

    void close() {
        result.abandon();
    }

    /** The rows of one fetch. */
    private final class Part implements Result {
        private final long from;
        private final long to;
        private long position;
        private @Nullable Frame first;
        private volatile boolean ended;

        Part(long from, long to) {
            this.from = from;
            this.to = to;
            this.position = from;
        }

        void cancel() {
            if (!ended) {
                cancellation.cancel();
            }
        }

        @Nullable
        Frame read() {
            while (!ended && taken < from) {
                ended = takeUpTo(from) == null;
            }
            if (!ended && taken != position) {
                throw new AsterismException(
                        SqlState.NOT_IN_PREREQUISITE_STATE, "a later FETCH has moved the cursor past these rows");
            }
            Frame frame = ended ? null : takeUpTo(to);
            position = taken;
            ended = frame == null || position == to;
            return frame;
        }

        @Override
        public @Nullable Frame next() throws SQLException {
            Frame ready = first;
            first = null;
            return ready == null
                    ? Failures.translating(() -> Optional.ofNullable(read())).orElse(null)
                    : ready;
        }

        @Override
        public boolean isExhausted() {
            return first == null && ended;
        }

        @Override
        public StatementKind kind() {
            return StatementKind.FETCH;
        }

        @Override
        public List<ResultColumn> columns() {
            return result.columns();
        }

        @Override
        public long updateCount() {
            return -1;
        }

        @Override
        public ZoneId timeZone() {
            return result.timeZone();
        }

        @Override
        public void close() {
            first = null;
            ended = true;
        }
    }
}
