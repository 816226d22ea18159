package dev.asterism.server.postgres;

import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.StatementKind;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** Sends the rows of {@code COPY ... TO STDOUT}, one to a message, spelled as PostgreSQL does. */
final class CopyOut {
    private final CopyFormat format;
    private final Replies replies;
    private final MessageWriter out;

    CopyOut(CopyFormat format, Replies replies) {
        this.format = format;
        this.replies = replies;
        this.out = replies.out();
    }

    void send(Result result) throws IOException, SQLException {
        List<ResultColumn> columns = result.columns();
        try (Answer answer = new Answer(result, format.binary() ? Formats.BINARY : Formats.TEXT, replies)) {
            List<Boolean> quoted = format.alwaysQuoted(columns);
            replies.beginCopy('H', format.binary(), columns.size());
            long rows = format.binary() ? binary(answer) : text(answer, columns, quoted);
            replies.signal('c');
            replies.notices(result.notices());
            replies.complete(StatementKind.COPY_TO, rows);
        }
    }

    /** The header shares the message of the first row, where clients look for it. */
    private long binary(Answer answer) throws IOException, SQLException {
        out.begin('d').bytes(CopyIn.signature()).int32(0).int32(0);
        long rows = answer.eachRow(Long.MAX_VALUE, (outputs, columns, row) -> {
            Answer.writeRow(out, outputs, columns, row);
            out.end();
            out.begin('d');
        });
        out.int16(-1).end();
        return rows;
    }

    private long text(Answer answer, List<ResultColumn> described, List<Boolean> quoted)
            throws IOException, SQLException {
        if (format.header()) {
            out.begin('d');
            for (int place = 0; place < described.size(); place++) {
                int start = out.size();
                out.text(described.get(place).label());
                format.protect(out, start, false, described.size() == 1);
                format.endField(out, place == described.size() - 1);
            }
            out.end();
        }
        return answer.eachRow(Long.MAX_VALUE, (outputs, columns, row) -> {
            out.begin('d');
            for (int place = 0; place < columns.length; place++) {
                if (columns[place].isNull(row)) {
                    format.writeNull(out);
                } else {
                    int start = out.size();
                    outputs[place].write(out, columns[place], row);
                    format.protect(out, start, quoted.get(place), columns.length == 1);
                }
                format.endField(out, place == columns.length - 1);
            }
            out.end();
        });
    }
}
