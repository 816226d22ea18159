package dev.asterism.server.session;

import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.ResultColumn;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands out a result's rows in pieces of the reader's choosing. Between requests it holds no thread. */
public final class RowStream implements AutoCloseable {
    private final Result result;
    private @Nullable Frame frame;
    private int position;
    private boolean ended;

    public RowStream(Result result) {
        this.result = result;
    }

    public List<ResultColumn> columns() {
        return result.columns();
    }

    public ZoneId timeZone() {
        return result.timeZone();
    }

    /** The frame that holds the next row, at {@link #position}; null at the end. */
    public @Nullable Frame frame() throws SQLException {
        if (frame == null && !isExhausted()) {
            frame = result.next();
            position = 0;
            ended = frame == null;
        }
        return frame;
    }

    public int position() {
        return position;
    }

    /** Moves past rows of the current frame. */
    public void skip(int rows) {
        position += rows;
        if (frame != null && position >= frame.rowCount()) {
            frame = null;
        }
    }

    /** Ends a request. The rest of the frame goes back to the result, which can move it to disk. */
    public void pause() {
        if (frame != null && result.unread(frame.rowCount() - position)) {
            frame = null;
        }
    }

    /** True when it is known, without further work, that no row is left. */
    public boolean isExhausted() {
        return frame == null && (ended || result.columns().isEmpty() || result.isExhausted());
    }

    @Override
    public void close() throws SQLException {
        frame = null;
        ended = true;
        result.close();
    }
}
