package dev.asterism.server.postgres;

import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.backend.FrameColumn;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.server.session.RowStream;
import java.io.IOException;
import java.sql.SQLException;

/** Sends what a statement gave: its rows, straight from their frames, then its notices and its tag. */
final class Answer implements AutoCloseable {
    /** Writes one row of a frame. */
    interface RowOutput {
        void write(ValueOutput[] outputs, FrameColumn[] columns, int row) throws IOException;
    }

    private final Result result;
    private final RowStream rows;
    private final Replies replies;
    private final ValueOutput[] outputs;
    private boolean complete;

    /** Takes over the result. */
    Answer(Result result, Formats formats, Replies replies) throws SQLException {
        this.result = result;
        this.rows = new RowStream(result);
        this.replies = replies;
        this.outputs = new ValueOutput[result.columns().size()];
        try {
            for (int place = 0; place < outputs.length; place++) {
                ResultColumn column = result.columns().get(place);
                outputs[place] = formats.isBinary(place)
                        ? BinaryOutput.of(column.type(), column.oids().type())
                        : TextOutput.of(column.type(), result.timeZone());
            }
        } catch (SQLException refusal) {
            result.close();
            throw refusal;
        }
    }

    /** Sends at most so many rows, and all for 0. If it sends that many, it says that more may follow. */
    void send(int limit) throws IOException, SQLException {
        if (complete && outputs.length == 0) {
            throw SqlErrors.of(SqlErrors.OBJECT_CLOSED, "the portal has already run");
        }
        long most = limit > 0 ? limit : Long.MAX_VALUE;
        long sent = eachRow(most, (all, columns, row) -> {
            writeRow(replies.out().begin('D'), all, columns, row);
            replies.out().end();
        });
        if (sent == most) {
            rows.pause();
            replies.signal('s');
            return;
        }
        if (!complete) {
            replies.notices(result.notices());
        }
        complete = true;
        replies.complete(result.kind(), outputs.length == 0 ? Math.max(0, result.updateCount()) : sent);
    }

    /** Writes at most so many rows, and returns how many. */
    long eachRow(long most, RowOutput output) throws IOException, SQLException {
        long sent = 0;
        while (sent < most) {
            Frame frame = rows.frame();
            if (frame == null) {
                break;
            }
            FrameColumn[] columns = frame.columns().toArray(FrameColumn[]::new);
            int count = (int) Math.min(most - sent, frame.rowCount() - rows.position());
            for (int row = rows.position(), end = row + count; row < end; row++) {
                output.write(outputs, columns, row);
            }
            rows.skip(count);
            sent += count;
        }
        return sent;
    }

    static void writeRow(MessageWriter out, ValueOutput[] outputs, FrameColumn[] columns, int row) {
        out.int16(columns.length);
        for (int place = 0; place < columns.length; place++) {
            outputs[place].writeSized(out, columns[place], row);
        }
    }

    @Override
    public void close() throws SQLException {
        rows.close();
    }
}
