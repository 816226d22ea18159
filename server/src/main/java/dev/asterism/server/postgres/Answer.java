package dev.asterism.server.postgres;

import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.backend.FrameColumn;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.server.session.RowStream;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;

/** Sends what a statement gave: its rows, straight from their frames, then its notices and its tag. */
final class Answer implements AutoCloseable {
    private final Result result;
    private final RowStream rows;
    private final Replies replies;
    private final ValueOutput[] outputs;
    private boolean complete;

    Answer(Result result, Formats formats, Replies replies) {
        this.result = result;
        this.rows = new RowStream(result);
        this.replies = replies;
        this.outputs = new ValueOutput[result.columns().size()];
        Arrays.setAll(outputs, place -> {
            ColumnType type = result.columns().get(place).type();
            return formats.isBinary(place) ? BinaryOutput.of(type) : TextOutput.of(type, result.timeZone());
        });
    }

    /** Sends at most so many rows, and all for 0. If it sends that many, it says that more may follow. */
    void send(int limit) throws IOException, SQLException {
        if (complete && outputs.length == 0) {
            throw SqlErrors.of(SqlErrors.OBJECT_CLOSED, "the portal has already run");
        }
        long most = limit > 0 ? limit : Long.MAX_VALUE;
        long sent = sendRows('D', most);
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

    /** Sends each row as a message of a type, and returns how many they were. */
    long sendRows(char type, long most) throws IOException, SQLException {
        long sent = 0;
        while (sent < most) {
            Frame frame = rows.frame();
            if (frame == null) {
                break;
            }
            FrameColumn[] columns = frame.columns().toArray(FrameColumn[]::new);
            int count = (int) Math.min(most - sent, frame.rowCount() - rows.position());
            for (int row = rows.position(), end = row + count; row < end; row++) {
                sendRow(type, columns, row);
            }
            rows.skip(count);
            sent += count;
        }
        return sent;
    }

    private void sendRow(char type, FrameColumn[] columns, int row) throws IOException {
        MessageWriter out = replies.out().begin(type).int16(columns.length);
        for (int place = 0; place < columns.length; place++) {
            outputs[place].writeSized(out, columns[place], row);
        }
        out.end();
    }

    @Override
    public void close() throws SQLException {
        rows.close();
    }
}
