package dev.asterism.engine.session;

import dev.asterism.engine.command.Command;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.setting.Setting;
import dev.asterism.executor.pipeline.ParkableRows;
import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.storage.vector.Batch;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A few rows that were all there at once. Their statement has ended, and holds nothing for them. */
final class WholeResult implements Result {
    /** So much is left to the part of the heap that is outside the budget. */
    private static final long MOST_BYTES = 16 << 10;

    private final StatementKind kind;
    private final List<ResultColumn> columns;
    private final ZoneId timeZone;
    private final List<String> notices;
    private @Nullable Frame frame;

    /** Takes a query's only batch, or null if it has no rows. */
    WholeResult(StatementKind kind, Execution execution, Command.Answer answer, @Nullable Batch rows) {
        this.kind = kind;
        this.columns = answer.shown();
        this.timeZone = execution.settings().get(Setting.TIME_ZONE);
        this.notices = execution.notices();
        this.frame = rows == null ? null : StreamingResult.frame(answer.columns(), rows, rows.rowCount());
    }

    /** Whether the first batch of some rows is small, within any limit on their number, and known to be the last. */
    static boolean isAll(Batch first, ParkableRows rows, long maxRows) {
        return rows.hasEnded() && (maxRows == 0 || first.rowCount() <= maxRows) && first.retainedBytes() <= MOST_BYTES;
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
        return -1;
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
    public @Nullable Frame next() {
        Frame ready = frame;
        frame = null;
        return ready;
    }

    @Override
    public boolean isExhausted() {
        return frame == null;
    }

    @Override
    public void close() {
        frame = null;
    }
}
