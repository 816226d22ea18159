package dev.asterism.server.http;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** An HTTP response. */
record Reply(int status, String contentType, ByteBuffer body) {
    static Reply ok(String contentType, byte[] body) {
        return new Reply(200, contentType, ByteBuffer.wrap(body));
    }

    static Reply line(int status, String text) {
        return new Reply(status, "text/plain;charset=utf-8", StandardCharsets.UTF_8.encode(text + "\n"));
    }
}
