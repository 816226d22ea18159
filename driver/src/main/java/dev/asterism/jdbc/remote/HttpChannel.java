package dev.asterism.jdbc.remote;

import com.google.protobuf.MessageLite;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.wire.Endpoint;
import dev.asterism.jdbc.wire.ShapeCodec;
import dev.asterism.jdbc.wire.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.DefaultConnectionReuseStrategy;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/**
 * Posts messages to one server. It keeps its socket between requests, and opens another for a request, such as a
 * cancel, that comes while the first is busy. Every request of the protocol is safe to repeat, so one whose socket
 * breaks is sent again on a new one.
 */
final class HttpChannel {
    private static final int ATTEMPTS = 3;
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final int LONGEST_REFUSAL = 200;

    private final String host;
    private final int port;
    private final String authority;
    private final Set<DefaultBHttpClientConnection> connections = new HashSet<>();
    private final Deque<DefaultBHttpClientConnection> idle = new ArrayDeque<>();
    private boolean closed;

    HttpChannel(String host, int port) {
        this.host = host;
        this.port = port;
        this.authority = host + ":" + port;
    }

    /** Sends a request and returns its reply, or throws the failure that it holds. A zero timeout waits for ever. */
    Wire.Reply post(Endpoint endpoint, MessageLite request, Duration timeout) throws SQLException {
        byte[] body = request.toByteArray();
        for (int attempt = 1; ; attempt++) {
            try {
                Wire.Reply reply = exchange(attempt == 1 ? borrow(timeout) : connect(timeout), endpoint, body, timeout);
                if (reply.hasFailure()) {
                    throw ShapeCodec.decode(reply.getFailure());
                }
                return reply;
            } catch (IOException | HttpException e) {
                if (attempt == ATTEMPTS || e instanceof SocketTimeoutException || e instanceof UnknownHostException) {
                    throw lost(endpoint, e);
                }
            }
        }
    }

    private Wire.Reply exchange(
            DefaultBHttpClientConnection connection, Endpoint endpoint, byte[] body, Duration timeout)
            throws IOException, HttpException, SQLException {
        boolean reusable = false;
        try {
            ClassicHttpRequest request = new BasicClassicHttpRequest("POST", null, null, endpoint.path());
            request.addHeader(HttpHeaders.HOST, authority);
            request.addHeader(HttpHeaders.CONTENT_TYPE, Endpoint.CONTENT_TYPE);
            request.addHeader(HttpHeaders.CONTENT_LENGTH, Integer.toString(body.length));
            request.setEntity(new ByteArrayEntity(body, null));
            connection.setSocketTimeout(Timeout.ofMilliseconds(timeout.toMillis()));
            connection.sendRequestHeader(request);
            connection.sendRequestEntity(request);
            connection.flush();
            ClassicHttpResponse response = connection.receiveResponseHeader();
            connection.receiveResponseEntity(response);
            HttpEntity entity = response.getEntity();
            if (entity == null
                    || response.getCode() != HttpStatus.SC_OK
                    || !Endpoint.CONTENT_TYPE.equals(entity.getContentType())) {
                throw refusal(response, entity);
            }
            Wire.Reply reply = Wire.Reply.parseFrom(read(entity));
            reusable = DefaultConnectionReuseStrategy.INSTANCE.keepAlive(request, response, HttpCoreContext.create());
            return reply;
        } finally {
            release(connection, reusable);
        }
    }

    private static byte[] read(HttpEntity entity) throws IOException {
        try (InputStream content = entity.getContent()) {
            if (entity.getContentLength() < 0) {
                return content.readAllBytes();
            }
            // The stream itself fails if the body ends early.
            byte[] bytes = new byte[Math.toIntExact(entity.getContentLength())];
            content.readNBytes(bytes, 0, bytes.length);
            return bytes;
        }
    }

    private SQLException refusal(ClassicHttpResponse response, @Nullable HttpEntity entity) throws IOException {
        boolean explained =
                entity != null && String.valueOf(entity.getContentType()).startsWith("text/plain");
        String reason = entity != null && explained
                ? SqlErrors.oneLine(new String(entity.getContent().readNBytes(LONGEST_REFUSAL), StandardCharsets.UTF_8))
                : "is it an Asterism server?";
        return SqlErrors.of(
                SqlErrors.CONNECTION_REJECTED,
                "The server at " + authority + " answered HTTP " + response.getCode() + ": " + reason);
    }

    private SQLException lost(Endpoint endpoint, Exception cause) {
        String reason = cause instanceof UnknownHostException
                ? "unknown host"
                : SqlErrors.oneLine(String.valueOf(cause.getMessage()));
        return endpoint == Endpoint.OPEN
                ? SqlErrors.of(SqlErrors.CANNOT_CONNECT, "Cannot connect to " + authority + ": " + reason, cause)
                : SqlErrors.of(
                        SqlErrors.CONNECTION_LOST,
                        "Lost the connection to " + authority + ", so the last request may or may not have run: "
                                + reason,
                        cause);
    }

    private DefaultBHttpClientConnection borrow(Duration timeout) throws IOException {
        synchronized (this) {
            if (!idle.isEmpty()) {
                return idle.pop();
            }
        }
        return connect(timeout);
    }

    private DefaultBHttpClientConnection connect(Duration timeout) throws IOException {
        Socket socket = new Socket();
        try {
            socket.setTcpNoDelay(true);
            socket.setKeepAlive(true);
            socket.connect(new InetSocketAddress(host, port), (int)
                    Math.min(Integer.MAX_VALUE, (timeout.isZero() ? CONNECT_TIMEOUT : timeout).toMillis()));
            DefaultBHttpClientConnection connection = new DefaultBHttpClientConnection(Http1Config.DEFAULT);
            connection.bind(socket);
            register(connection);
            return connection;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    private synchronized void register(DefaultBHttpClientConnection connection) throws IOException {
        if (closed) {
            throw new IOException("it was closed");
        }
        connections.add(connection);
    }

    private synchronized void release(DefaultBHttpClientConnection connection, boolean reusable) {
        if (reusable && !closed) {
            idle.push(connection);
        } else {
            connections.remove(connection);
            connection.close(CloseMode.IMMEDIATE);
        }
    }

    /** Closes every socket, which fails the requests that are waiting. */
    synchronized void close() {
        closed = true;
        connections.forEach(connection -> connection.close(CloseMode.IMMEDIATE));
        connections.clear();
        idle.clear();
    }
}
