package dev.asterism.server.avatica;

import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.server.session.Failures;
import dev.asterism.server.session.RowStream;
import java.lang.ref.SoftReference;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** Cuts a result into Avatica's frames. The last is kept, since the client repeats a fetch whose reply it lost. */
final class AvaticaCursor implements AutoCloseable {
    private static final int DEFAULT_ROWS = 100;
    private static final int FRAME_BYTES = 1 << 20;
    /** About what a boxed value and its message take on the heap, beside any text. */
    private static final int BYTES_PER_VALUE = 32;

    private final RowStream stream;
    private long sent;
    /** It is given up before the heap runs out, and a repeated fetch then fails. */
    private SoftReference<Meta.@Nullable Frame> last = new SoftReference<>(null);

    private @Nullable SQLException failure;

    AvaticaCursor(Result result) {
        this.stream = new RowStream(result);
    }

    /** The rows from an offset on. A count of zero or less asks for the usual number, never for all. */
    Meta.Frame fetch(long offset, int rowCount) throws SQLException {
        if (failure != null) {
            throw failure;
        }
        Meta.Frame repeated = last.get();
        if (repeated != null && offset == repeated.offset) {
            return repeated;
        }
        if (offset != sent) {
            throw SqlErrors.of(
                    SqlErrors.INVALID_CURSOR_STATE,
                    "The result is at row " + sent + ", and cannot move to row " + offset);
        }
        try {
            List<Object> rows = read(rowCount > 0 ? rowCount : DEFAULT_ROWS, FRAME_BYTES);
            stream.pause();
            Meta.Frame frame = new Meta.Frame(offset, stream.isExhausted(), rows);
            last = new SoftReference<>(frame);
            sent += rows.size();
            if (frame.done) {
                stream.close();
            }
            return frame;
        } catch (SQLException | RuntimeException | VirtualMachineError e) {
            // Rows that were read and not sent are gone, so the result must never go on.
            failure = Failures.forClient(e);
            stream.close();
            throw failure;
        }
    }

    /** All rows of a listing, which is in memory already. */
    Meta.Frame all() throws SQLException {
        return new Meta.Frame(0, true, read(Integer.MAX_VALUE, Long.MAX_VALUE));
    }

    private List<Object> read(int rowLimit, long byteLimit) throws SQLException {
        List<ResultColumn> columns = stream.columns();
        List<Object> rows = new ArrayList<>();
        long bytes = 0;
        while (rows.size() < rowLimit && bytes < byteLimit) {
            Frame frame = stream.frame();
            if (frame == null) {
                break;
            }
            List<@Nullable Object> row = new ArrayList<>(columns.size());
            for (int index = 0; index < columns.size(); index++) {
                Object value = AvaticaTypes.value(
                        columns.get(index).type(), frame.columns().get(index), stream.position(), stream.timeZone());
                row.add(value);
                bytes += bytes(value);
            }
            rows.add(row);
            stream.skip(1);
        }
        return rows;
    }

    @Override
    public void close() throws SQLException {
        stream.close();
    }

    private static long bytes(@Nullable Object value) {
        if (value instanceof List<?> elements) {
            return BYTES_PER_VALUE
                    + elements.stream().mapToLong(AvaticaCursor::bytes).sum();
        }
        return (long) BYTES_PER_VALUE
                + (value instanceof String text ? text.length() : value instanceof byte[] binary ? binary.length : 0);
    }
}
