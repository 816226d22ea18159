package dev.asterism.server.postgres;

import dev.asterism.jdbc.error.SqlErrors;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The body of one message from a client, read from its start to its end. Numbers have their high byte first. */
final class Message {
    private final ByteBuffer body;

    Message(byte[] body) {
        this.body = ByteBuffer.wrap(body);
    }

    int size() {
        return body.capacity();
    }

    boolean hasMore() {
        return body.hasRemaining();
    }

    byte int8() throws SQLException {
        return having(1).get();
    }

    int unsigned16() throws SQLException {
        return having(2).getChar();
    }

    int int32() throws SQLException {
        return having(4).getInt();
    }

    byte[] bytes(int length) throws SQLException {
        having(length);
        byte[] bytes = new byte[length];
        body.get(bytes);
        return bytes;
    }

    /** Bytes that follow their length, which is -1 for NULL. */
    byte @Nullable [] value() throws SQLException {
        int length = int32();
        return length == -1 ? null : bytes(length);
    }

    /** Text that ends in a zero byte. */
    String string() throws SQLException {
        int start = body.position();
        int end = start;
        while (end < body.limit() && body.get(end) != 0) {
            end++;
        }
        having(end - start + 1).position(end + 1);
        return end == start ? "" : utf8(body.array(), start, end - start);
    }

    String rest() throws SQLException {
        return utf8(bytes(body.remaining()));
    }

    void end() throws SQLException {
        if (body.hasRemaining()) {
            throw States.violation("the message is longer than its contents");
        }
    }

    private ByteBuffer having(int bytes) throws SQLException {
        if (bytes < 0 || bytes > body.remaining()) {
            throw States.violation("the message ends too soon");
        }
        return body;
    }

    static String utf8(byte[] bytes) throws SQLException {
        return utf8(bytes, 0, bytes.length);
    }

    private static String utf8(byte[] bytes, int offset, int length) throws SQLException {
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes, offset, length))
                    .toString();
        } catch (CharacterCodingException e) {
            throw SqlErrors.of(SqlErrors.INVALID_ENCODING, "the text is not valid UTF-8", e);
        }
    }
}
