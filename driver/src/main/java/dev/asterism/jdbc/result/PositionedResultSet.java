package dev.asterism.jdbc.result;

import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.error.SqlErrors;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** The part of a result set that moves between rows and is closed. */
public abstract class PositionedResultSet extends LabelledResultSet {
    final RowCursor cursor;
    private final ResultOwner owner;
    private int fetchSize;
    private int fetchDirection = FETCH_FORWARD;
    private volatile boolean closed;

    PositionedResultSet(ResultOwner owner, Result result, boolean scrollable) throws SQLException {
        this.owner = owner;
        this.cursor = new RowCursor(result, scrollable);
    }

    /** Fails unless the argument is one of the three fetch directions. */
    public static int checkDirection(int direction) throws SQLException {
        if (direction != FETCH_FORWARD && direction != FETCH_REVERSE && direction != FETCH_UNKNOWN) {
            throw SqlErrors.invalidArgument(direction + " is not a fetch direction");
        }
        return direction;
    }

    final void checkOpen() throws SQLException {
        if (isClosed()) {
            throw SqlErrors.of(SqlErrors.OBJECT_CLOSED, "The result set is closed");
        }
    }

    private RowCursor open() throws SQLException {
        checkOpen();
        return cursor;
    }

    private RowCursor scrolling() throws SQLException {
        if (!open().isScrollable()) {
            throw SqlErrors.of(
                    SqlErrors.INVALID_CURSOR_STATE,
                    "The result set moves forward only; ask for TYPE_SCROLL_INSENSITIVE");
        }
        return cursor;
    }

    @Override
    public boolean next() throws SQLException {
        return open().next();
    }

    @Override
    public boolean previous() throws SQLException {
        return relative(-1);
    }

    @Override
    public boolean relative(int rows) throws SQLException {
        return scrolling().moveTo(cursor.position() + rows);
    }

    @Override
    public boolean absolute(int row) throws SQLException {
        return scrolling().moveTo(row < 0 ? cursor.rowCount() + 1 + row : row);
    }

    @Override
    public boolean first() throws SQLException {
        return absolute(1);
    }

    @Override
    public boolean last() throws SQLException {
        return absolute(-1);
    }

    @Override
    public void beforeFirst() throws SQLException {
        scrolling().moveTo(0);
    }

    @Override
    public void afterLast() throws SQLException {
        scrolling().moveTo(Long.MAX_VALUE);
    }

    @Override
    public boolean isBeforeFirst() throws SQLException {
        return !open().isEmpty() && cursor.position() == 0;
    }

    @Override
    public boolean isAfterLast() throws SQLException {
        return !open().isEmpty() && cursor.position() > 0 && !cursor.isOnRow();
    }

    @Override
    public boolean isFirst() throws SQLException {
        return getRow() == 1;
    }

    @Override
    public boolean isLast() throws SQLException {
        return open().isOnRow() && !cursor.exists(cursor.position() + 1);
    }

    @Override
    public int getRow() throws SQLException {
        return open().isOnRow() ? (int) Math.min(cursor.position(), Integer.MAX_VALUE) : 0;
    }

    @Override
    public int getType() throws SQLException {
        return open().isScrollable() ? TYPE_SCROLL_INSENSITIVE : TYPE_FORWARD_ONLY;
    }

    @Override
    public int getConcurrency() throws SQLException {
        checkOpen();
        return CONCUR_READ_ONLY;
    }

    @Override
    public int getHoldability() throws SQLException {
        checkOpen();
        return owner.holdability();
    }

    @Override
    public void setFetchDirection(int direction) throws SQLException {
        checkOpen();
        if (checkDirection(direction) != FETCH_FORWARD) {
            scrolling();
        }
        fetchDirection = direction;
    }

    @Override
    public int getFetchDirection() throws SQLException {
        checkOpen();
        return fetchDirection;
    }

    @Override
    public void setFetchSize(int rows) throws SQLException {
        checkOpen();
        SqlErrors.requireNotNegative("fetch size", rows);
        fetchSize = rows;
        cursor.setFetchSize(rows);
    }

    @Override
    public int getFetchSize() throws SQLException {
        checkOpen();
        return fetchSize;
    }

    @Override
    public @Nullable Statement getStatement() throws SQLException {
        checkOpen();
        return owner.statement();
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return null;
    }

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
    }

    @Override
    public boolean isClosed() throws SQLException {
        return closed || owner.isClosed();
    }

    @Override
    public void close() throws SQLException {
        if (!closed) {
            closed = true;
            cursor.close();
            owner.resultClosed();
        }
    }
}
