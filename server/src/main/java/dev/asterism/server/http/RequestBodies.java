package dev.asterism.server.http;

import dev.asterism.server.session.RequestRoom;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Request;

/** Reads the bodies of requests, and bounds their size, the heap that they take together, and the time that they take. */
final class RequestBodies {
    /** Answers a request from its body. */
    interface Use<T> {
        T apply(byte[] body) throws IOException;
    }

    private final int maxBytes;
    private final RequestRoom room;

    RequestBodies(RequestRoom room) {
        this.maxBytes = room.maxBytes();
        this.room = room;
    }

    <T> T read(Request request, Use<T> use) throws Refusal, IOException {
        long length = request.getLength();
        if (length > maxBytes) {
            throw tooLong();
        }
        int most = length < 0 ? maxBytes : (int) length;
        byte[] arrived = arrived(request);
        if (arrived.length == length && length <= RequestRoom.SMALL_BYTES) {
            return use.apply(arrived);
        }
        int held = 0;
        EndPoint socket = request.getConnectionMetaData().getConnection().getEndPoint();
        try (InputStream content = Request.asInputStream(request)) {
            byte[] body = arrived.length > Math.min(most, RequestRoom.SMALL_BYTES)
                    ? arrived
                    : fill(content, arrived, Math.min(most, RequestRoom.SMALL_BYTES), socket);
            if (body.length > RequestRoom.SMALL_BYTES && most > RequestRoom.SMALL_BYTES && body.length <= most) {
                awaitRoom(most);
                held = most;
                body = fill(content, body, most, socket);
            }
            if (body.length > maxBytes) {
                throw tooLong();
            }
            return use.apply(body);
        } finally {
            if (held > 0) {
                room.giveBack(held);
            }
        }
    }

    /** What came with the headers. For a small request that is all, and no timer need watch for more. */
    private static byte[] arrived(Request request) throws IOException {
        Content.Chunk chunk = request.read();
        if (chunk == null) {
            return new byte[0];
        }
        if (Content.Chunk.isFailure(chunk)) {
            throw new IOException(chunk.getFailure());
        }
        byte[] bytes = new byte[chunk.remaining()];
        chunk.getByteBuffer().get(bytes);
        chunk.release();
        return bytes;
    }

    /** Goes on until the body ends, or has one byte more than the limit. */
    private static byte[] fill(InputStream content, byte[] start, int limit, EndPoint socket)
            throws Refusal, IOException {
        byte[] body = Arrays.copyOf(start, limit + 1);
        int length = start.length;
        long began = System.nanoTime();
        long usualTimeout = socket.getIdleTimeout();
        socket.setIdleTimeout(Math.min(usualTimeout, RequestRoom.PATIENCE.toMillis()));

        try {
            while (length < body.length) {

                int read = content.read(body, length, body.length - length);
                if (read < 0) {
                    return Arrays.copyOf(body, length);
                }
                length += read;
                if (RequestRoom.isTooSlow(began, length)) {
                    throw new Refusal(HttpStatus.REQUEST_TIMEOUT_408, "The request arrives too slowly");
                }
            }
            return body;
        } finally {
            socket.setIdleTimeout(usualTimeout);
        }
    }

    private void awaitRoom(int bytes) throws Refusal {
        if (!room.take(bytes)) {
            throw new Refusal(HttpStatus.PAYLOAD_TOO_LARGE_413, RequestRoom.BUSY);
        }
    }

    private Refusal tooLong() {
        return new Refusal(HttpStatus.PAYLOAD_TOO_LARGE_413, "A request may have at most " + maxBytes + " bytes");
    }
}
