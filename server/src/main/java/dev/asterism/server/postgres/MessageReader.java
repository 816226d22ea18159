package dev.asterism.server.postgres;

import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.server.session.RequestRoom;
import java.io.IOException;
import java.sql.SQLException;

/** Cuts what a client sends into messages: a byte for the type, a length that counts itself, and a body. */
final class MessageReader {
    private static final int BUFFER_BYTES = 8 << 10;

    private final ClientSocket socket;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private int position;
    private int limit;

    /** How much of the current message's body has not been read. */
    private int unread;

    MessageReader(ClientSocket socket) {
        this.socket = socket;
    }

    /** Passes over the rest of this message, reads the head of the next, and returns its type. */
    char next() throws IOException {
        char type = peek();
        position++;
        nextUntyped();
        return type;
    }

    /** The type of the next message, which may have to arrive first. */
    char peek() throws IOException {
        while (unread > 0) {
            int count = Math.min(unread, available());
            position += count;
            unread -= count;
        }
        available();
        return (char) (buffer[position] & 0xFF);
    }

    /** Reads the head of a connection's first message, which has no type. */
    void nextUntyped() throws IOException {
        int length = 0;
        for (int i = 0; i < Integer.BYTES; i++) {
            available();
            length = (length << 8) | (buffer[position++] & 0xFF);
        }
        if (length < Integer.BYTES) {
            throw new Hangup(States.violation("a message has an impossible length"));
        }
        unread = length - Integer.BYTES;
    }

    int unread() {
        return unread;
    }

    /** The body, unless it is longer than allowed. Then none of it is kept. */
    Message body(int mostBytes) throws IOException, SQLException {
        requireAtMost(mostBytes);
        byte[] body = new byte[unread];
        long began = System.nanoTime();
        for (int at = 0; at < body.length; at += read(body, at, body.length - at)) {
            if (RequestRoom.isTooSlow(began, at)) {
                throw new Hangup(States.violation("the message arrives too slowly"));
            }
        }
        return new Message(body);
    }

    void requireAtMost(int mostBytes) throws SQLException {
        if (unread > mostBytes) {
            throw SqlErrors.of(
                    SqlErrors.LIMIT_EXCEEDED,
                    "a message may have at most %d bytes, and this one has %d".formatted(mostBytes, unread));
        }
    }

    /** Reads at least one byte of a body that has some left, and returns how many. */
    int read(byte[] target, int offset, int most) throws IOException {
        int count = Math.min(most, unread);
        if (position == limit && count > BUFFER_BYTES) {
            count = socket.read(target, offset, Math.min(count, MessageWriter.SEND_BYTES));
        } else {
            count = Math.min(count, available());
            System.arraycopy(buffer, position, target, offset, count);
            position += count;
        }
        unread -= count;
        return count;
    }

    boolean hasReadAhead() {
        return position < limit || socket.hasReadAhead();
    }

    private int available() throws IOException {
        if (position == limit) {
            limit = socket.read(buffer, 0, buffer.length);
            position = 0;
        }
        return limit - position;
    }
}
