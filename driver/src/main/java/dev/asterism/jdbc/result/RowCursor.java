package dev.asterism.jdbc.result;

import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.backend.FrameColumn;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.error.SqlErrors;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A position in a result. It keeps one frame, or when it can scroll, every frame that it has read. */
final class RowCursor {
    private static final Frame NO_FRAME = new Frame(0, List.of());

    private static final int FEW_ROWS = 100;
    private static final Comparator<Kept> BY_FIRST_ROW = Comparator.comparingLong(Kept::firstRow);

    /** A frame, and the number of its first row. Rows count from 1. */
    private record Kept(long firstRow, Frame frame) {}

    private final Result result;
    private final boolean scrollable;
    /** The frames kept, in order. */
    private final List<Kept> frames = new ArrayList<>(1);

    private long rowsRead;
    private boolean ended;
    private @Nullable SQLException failure;
    private long position;
    private Frame frame = NO_FRAME;
    private int row;

    /**
     * Reads the first frame, so that a query that fails at once does so when it is executed. A few rows are likely
     * all, and finding that out lets the database release the query, however long the program takes to close it.
     */
    RowCursor(Result result, boolean scrollable) throws SQLException {
        this.result = result;
        this.scrollable = scrollable;
        if (exists(1) && rowsRead < FEW_ROWS && !result.isExhausted()) {
            lookAhead();
        }
    }

    private void lookAhead() throws SQLException {
        try {
            exists(rowsRead + 1);
        } catch (SQLException e) {
            // Any other failure is kept until the rows before it have been read.
            if (SqlErrors.CANCELLED.equals(e.getSQLState())) {
                throw e;
            }
        }
    }

    boolean isScrollable() {
        return scrollable;
    }

    void setFetchSize(int rows) {
        result.setFetchSize(rows);
    }

    boolean next() throws SQLException {
        if (row + 1 < frame.rowCount()) {
            row++;
            position++;
            return true;
        }
        return moveTo(position + 1);
    }

    /** Moves to a row; or, returning false, to before the first or after the last. */
    boolean moveTo(long target) throws SQLException {
        frame = NO_FRAME;
        row = 0;
        if (target < 1 || !exists(target)) {
            position = target < 1 ? 0 : rowsRead + 1;
            return false;
        }
        int place = placeOf(target);
        Kept holder = frames.get(place);
        if (!scrollable && place > 0) {
            frames.subList(0, place).clear();
        }
        frame = holder.frame();
        row = (int) (target - holder.firstRow());
        position = target;
        return true;
    }

    /** Which of the kept frames has a row. */
    private int placeOf(long target) {
        int found = Collections.binarySearch(frames, new Kept(target, NO_FRAME), BY_FIRST_ROW);
        return found >= 0 ? found : -found - 2;
    }

    /** Reads as far as it must to tell whether there is such a row. A result that failed never seems to have ended. */
    boolean exists(long target) throws SQLException {
        while (rowsRead < target && !ended) {
            if (failure != null) {
                throw failure;
            }
            try {
                Frame read = result.isExhausted() ? null : result.next();
                if (read == null) {
                    ended = true;
                    result.close();
                } else {
                    frames.add(new Kept(rowsRead + 1, read));
                    rowsRead += read.rowCount();
                }
            } catch (SQLException e) {
                failure = e;
                throw e;
            }
        }
        return target <= rowsRead;
    }

    long rowCount() throws SQLException {
        exists(Long.MAX_VALUE);
        return rowsRead;
    }

    long position() {
        return position;
    }

    boolean isOnRow() {
        return frame.rowCount() > 0;
    }

    boolean isEmpty() {
        return rowsRead == 0;
    }

    FrameColumn column(int index) {
        return frame.columns().get(index);
    }

    /** The current row's place in its frame. */
    int row() {
        return row;
    }

    void close() throws SQLException {
        frames.clear();
        frame = NO_FRAME;
        result.close();
    }
}
