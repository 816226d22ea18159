package dev.asterism.engine.session;

import dev.asterism.engine.activity.RunningQuery;
import dev.asterism.engine.client.Failures;
import dev.asterism.engine.client.VectorColumn;
import dev.asterism.engine.command.Command;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.result.WaitingRows;
import dev.asterism.engine.setting.Setting;
import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.backend.FrameColumn;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.planner.OutputColumn;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands the executor's batches to the client as they come. It lets go of its snapshot and its memory after the last
 * row, after a failure and when it is closed, which any thread may do.
 */
final class StreamingResult implements Result {
    private final StatementKind kind;
    private final List<ResultColumn> columns;
    private final List<OutputColumn> outputs;
    private final long updateCount;
    private final ZoneId timeZone;
    private final Execution execution;
    private final WorkClock clock;
    private final RunningQuery query;
    private final Consumer<StreamingResult> onRelease;

    private @Nullable WaitingRows rows;
    private long rowsAllowed;
    private @Nullable Frame first;
    /** Whether rows were dropped, so that their end must not be taken for the end of the answer. */
    private boolean cutShort;

    /** Takes over the execution and the answer's rows. A {@code maxRows} of 0 is no limit. */
    StreamingResult(
            StatementKind kind,
            Execution execution,
            Command.Answer answer,
            long updateCount,
            WorkClock clock,
            RunningQuery query,
            long maxRows,
            Consumer<StreamingResult> onRelease) {
        this.columns = answer.shown();
        this.kind = kind;
        this.outputs = answer.columns();
        this.timeZone = execution.settings().get(Setting.TIME_ZONE);
        this.updateCount = updateCount;
        this.execution = execution;
        this.clock = clock;
        this.query = query;
        this.onRelease = onRelease;
        this.rows = execution.waiting(answer.rows());
        this.rowsAllowed = maxRows == 0 ? Long.MAX_VALUE : maxRows;
    }

    /** Reads the first frame, so that most failures are those of the call that ran the statement. The caller may have taken the answer's first batch. */
    synchronized void start(@Nullable Batch taken) {
        if (taken != null && rows != null) {
            rows.startWith(taken);
        }
        query.discardsBy(this::kill);
        first = read();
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
        return updateCount;
    }

    @Override
    public List<String> notices() {
        return execution.notices();
    }

    @Override
    public ZoneId timeZone() {
        return timeZone;
    }

    @Override
    public @Nullable Frame next() throws SQLException {
        return Failures.translating(() -> Optional.ofNullable(take())).orElse(null);
    }

    List<OutputColumn> outputs() {
        return outputs;
    }

    synchronized @Nullable Frame take() {
        Frame ready = first;
        first = null;
        if (ready != null) {
            return ready;
        }
        clock.resume();
        query.resume();
        return read();
    }

    @Override
    public synchronized boolean unread(int count) {
        if (rows == null) {
            return false;
        }
        rows.unread(count);
        rowsAllowed += count;
        query.addRows(-count);
        return true;
    }

    @Override
    public synchronized boolean isExhausted() {
        return first == null && rows == null && !cutShort;
    }

    @Override
    public void close() throws SQLException {
        Failures.run(this::abandon);
    }

    void abandon() {
        clock.flag().cancel();
        synchronized (this) {
            cutShort = !isExhausted();
            first = null;
            release(null);
        }
    }

    private void kill() {
        clock.flag().cancel();
        synchronized (this) {
            if (rows != null) {
                cutShort = true;
                release(new AsterismException(SqlState.QUERY_CANCELLED, "the statement was cancelled"));
            }
        }
    }

    private @Nullable Frame read() {
        if (cutShort) {
            throw new AsterismException(SqlState.QUERY_CANCELLED, "the result was closed before its last row");
        }
        if (rows == null) {
            return null;
        }
        boolean more = false;
        Throwable failure = null;
        cutShort = true;
        try {
            clock.flag().check();
            Frame frame = nextFrame(rows);
            more = frame != null && rowsAllowed > 0;
            cutShort = false;
            return frame;
        } catch (RuntimeException | Error e) {
            failure = e;
            throw e;
        } finally {
            clock.pause();
            query.pause();
            if (!more) {
                release(failure);
            }
        }
    }

    private @Nullable Frame nextFrame(BatchReader reader) {
        Batch batch = reader.next();
        if (batch == null) {
            return null;
        }
        int count = (int) Math.min(batch.rowCount(), rowsAllowed);
        rowsAllowed -= count;
        query.addRows(count);
        return frame(outputs, batch, count);
    }

    /** The first rows of a batch. */
    static Frame frame(List<OutputColumn> outputs, Batch batch, int count) {
        List<FrameColumn> vectors = new ArrayList<>(outputs.size());
        for (int channel = 0; channel < outputs.size(); channel++) {
            vectors.add(new VectorColumn(outputs.get(channel).type(), batch.flatColumn(channel)));
        }
        return new Frame(count, vectors);
    }

    private void release(@Nullable Throwable failure) {
        BatchReader open = rows;
        rows = null;
        if (open != null) {
            onRelease.accept(this);
            try (execution) {
                open.close();
            } finally {
                query.end(failure);
            }
        }
    }
}
