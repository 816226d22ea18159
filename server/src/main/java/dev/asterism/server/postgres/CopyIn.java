package dev.asterism.server.postgres;

import dev.asterism.engine.file.Spool;
import dev.asterism.jdbc.backend.Cancellation;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.error.SqlErrors;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rows of {@code COPY ... FROM STDIN}, as one stream. A client may cut them into messages anywhere. */
final class CopyIn extends InputStream {
    private static final int CHUNK_BYTES = 256 << 10;
    private static final int TAIL_BYTES = 8;
    private static final Pattern END_MARK = Pattern.compile("(?<=\\A|\n)\\\\\\.\r?\n?\\z");
    private static final String SIGNATURE = "PGCOPY\n\377\r\n\0";

    /** Carries a failure of the statement, and not of the socket, through the stream's readers. */
    private static final class Refused extends IOException {
        private static final long serialVersionUID = 1L;

        Refused(SQLException reason) {
            super(reason);
        }
    }

    private final MessageReader in;
    private final Cancellation cancellation;
    private final int largestValue;
    private boolean done;

    CopyIn(MessageReader in, Cancellation cancellation, int largestValue) {
        this.in = in;
        this.cancellation = cancellation;
        this.largestValue = largestValue;
    }

    /** The first bytes of the binary format. */
    static byte[] signature() {
        return SIGNATURE.getBytes(StandardCharsets.ISO_8859_1);
    }

    /** Gathers all the rows, since a load reads them in parallel. Binary ones become those of the text format. */
    void gather(Spool spool, boolean binary, List<ResultColumn> columns) throws IOException, SQLException {
        try {
            if (binary) {
                gatherBinary(spool, columns);
            } else {
                gatherText(spool);
            }
        } catch (Refused refused) {
            throw (SQLException) Objects.requireNonNull(refused.getCause());
        } catch (EOFException end) {
            if (!done) {
                throw end;
            }
            throw malformed("the rows end too soon");
        }
    }

    /** Leaves out a last line of a backslash and a dot, with which psql ends rows that stand in a script. */
    private void gatherText(Spool spool) throws IOException, SQLException {
        byte[] chunk = new byte[CHUNK_BYTES];
        long offset = 0;
        int length = readNBytes(chunk, 0, chunk.length);
        while (!done) {
            spool.append(offset, Arrays.copyOf(chunk, length - TAIL_BYTES));
            offset += length - TAIL_BYTES;
            System.arraycopy(chunk, length - TAIL_BYTES, chunk, 0, TAIL_BYTES);
            length = TAIL_BYTES + readNBytes(chunk, TAIL_BYTES, chunk.length - TAIL_BYTES);
        }
        int tail = Math.min(length, TAIL_BYTES);
        Matcher mark = END_MARK.matcher(new String(chunk, length - tail, tail, StandardCharsets.ISO_8859_1));
        spool.append(
                offset, Arrays.copyOf(chunk, mark.find() ? length - mark.group().length() : length));
    }

    private void gatherBinary(Spool spool, List<ResultColumn> columns) throws IOException, SQLException {
        DataInputStream rows = new DataInputStream(new BufferedInputStream(this));
        if (!Arrays.equals(rows.readNBytes(SIGNATURE.length()), signature()) || rows.readInt() >>> 16 != 0) {
            throw malformed("the header is not that of the binary format");
        }
        readValue(rows, rows.readInt());
        StringBuilder text = new StringBuilder();
        long offset = 0;
        for (boolean more = true; more; ) {
            more = readRow(rows, columns, text);
            if (!more || text.length() > CHUNK_BYTES) {
                byte[] chunk = text.toString().getBytes(StandardCharsets.UTF_8);
                spool.append(offset, chunk);
                offset += chunk.length;
                text.setLength(0);
            }
        }
        if (rows.read() >= 0) {
            throw malformed("bytes follow the end of the rows");
        }
    }

    private boolean readRow(DataInputStream rows, List<ResultColumn> columns, StringBuilder text)
            throws IOException, SQLException {
        int high = rows.read();
        int count = high < 0 ? -1 : (short) (high << 8 | rows.readUnsignedByte());
        if (count == -1) {
            return false;
        } else if (count != columns.size()) {
            throw malformed("a row has %d fields, and %d are expected".formatted(count, columns.size()));
        }
        int left = largestValue;
        for (int place = 0; place < count; place++) {
            int length = rows.readInt();
            left -= Math.max(0, length);
            if (left < 0) {
                throw SqlErrors.of(
                        SqlErrors.LIMIT_EXCEEDED, "a binary row may have at most " + largestValue + " bytes");
            }
            text.append(
                    length == -1
                            ? "\\N"
                            : escaped(BinaryInput.readAsText(
                                    columns.get(place).oids().type(), readValue(rows, length))));
            text.append(place == count - 1 ? '\n' : '\t');
        }
        return true;
    }

    private byte[] readValue(DataInputStream rows, int length) throws IOException, SQLException {
        byte[] value = length < 0 || length > largestValue ? null : rows.readNBytes(length);
        if (value == null || value.length < length) {
            throw malformed("a field has an impossible length");
        }
        return value;
    }

    private static String escaped(String value) {
        return value.replace("\\", "\\\\")
                .replace("\t", "\\t")
                .replace("\n", "\\n")
                .replace("\r", "\\r");
    }

    private static SQLException malformed(String problem) {
        return SqlErrors.of(States.BAD_COPY_FORMAT, "COPY cannot read its input: " + problem);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int most) throws IOException {
        try {
            while (!done && in.unread() == 0) {
                nextMessage();
            }
        } catch (SQLException failure) {
            throw new Refused(failure);
        }
        return done ? -1 : most == 0 ? 0 : in.read(target, offset, most);
    }

    private void nextMessage() throws IOException, SQLException {
        char type = in.next();
        if (cancellation.isCancelled() && type == 'd') {
            throw SqlErrors.of(SqlErrors.CANCELLED, "the statement was cancelled");
        }
        switch (type) {
            case 'd' -> {}
            case 'c' -> done = true;
            case 'f' ->
                throw SqlErrors.of(
                        SqlErrors.CANCELLED,
                        "COPY from stdin failed: "
                                + SqlErrors.oneLine(
                                        in.body(Handshake.MOST_BYTES).string()));
            // Clients send these before they know that their statement is a COPY.
            case 'H', 'S' -> in.body(0);
            default -> throw new Hangup(States.violation("a message of type " + (int) type + " came during COPY"));
        }
    }
}
