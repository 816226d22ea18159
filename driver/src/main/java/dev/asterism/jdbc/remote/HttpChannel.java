package dev.asterism.jdbc.remote;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.MessageLite;
import com.google.protobuf.UnsafeByteOperations;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.url.ClientOption;
import dev.asterism.jdbc.url.ConnectionOptions;
import dev.asterism.jdbc.url.DatabaseUrl;
import dev.asterism.jdbc.wire.Endpoint;
import dev.asterism.jdbc.wire.FailureCodec;
import dev.asterism.jdbc.wire.OwnerKey;
import dev.asterism.jdbc.wire.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.NoHttpResponseException;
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
    private final @Nullable Tls tls;
    private final Optional<String> user;
    private final Optional<String> password;
    private final Set<DefaultBHttpClientConnection> connections = new HashSet<>();
    private final Deque<DefaultBHttpClientConnection> idle = new ArrayDeque<>();
    private boolean closed;

    /** The Authorization header. It and the next field are set before the session opens, and then never change. */
    private @Nullable String login;

    /** The only address that may be sent the owner's key; null if the login is not by that key. */
    private @Nullable InetSocketAddress ownServer;

    HttpChannel(DatabaseUrl.Server server, ConnectionOptions options) throws SQLException {
        this.host = server.host();
        this.port = server.port();
        this.authority = host + ":" + port;
        this.tls = Tls.of(options);
        this.user = options.user();
        this.password = options.text(ClientOption.PASSWORD).filter(given -> !given.isEmpty());
    }

    /**
     * Opens the session. Without TLS, credentials are sent only once the server has asked for them, so a URL that
     * forgets {@code ssl=true} fails before its password has crossed the network.
     */
    Wire.Reply open(Wire.OpenRequest request, Duration timeout) throws SQLException {
        if (tls != null && password.isPresent()) {
            chooseLogin();
        }
        try {
            return post(Endpoint.OPEN, request, timeout);
        } catch (SQLException refused) {
            if (!SqlErrors.WRONG_PASSWORD.equals(refused.getSQLState()) || login != null || !chooseLogin()) {
                throw refused;
            }
            // A refusal closes its socket, so the owner's key goes by one that is opened after the key was read.
            return post(Endpoint.OPEN, request, timeout);
        }
    }

    /** Returns whether there are credentials to send. */
    private boolean chooseLogin() {
        if (password.isEmpty() && user.orElse(OwnerKey.USER).equals(OwnerKey.USER)) {
            InetSocketAddress address = new InetSocketAddress(host, port);
            Optional<String> key = OwnerKey.find(address);
            if (key.isPresent()) {
                ownServer = address;
                login = OwnerKey.SCHEME + key.get();
                return true;
            }
        }
        login = user.map(name -> (name + ":" + password.orElse("")).getBytes(StandardCharsets.UTF_8))
                .map(credentials -> "Basic " + Base64.getEncoder().encodeToString(credentials))
                .orElse(null);
        return login != null;
    }

    /** Sends a request and returns its reply, which may hold a failure. A zero timeout waits for ever. */
    Wire.Reply post(Endpoint endpoint, MessageLite request, Duration timeout) throws SQLException {
        byte[] body = request.toByteArray();
        for (int attempt = 1; ; attempt++) {
            try {
                return attempt == 1
                        ? exchange(borrow(timeout), endpoint, body, timeout)
                        : resend(endpoint, body, timeout);
            } catch (IOException | HttpException e) {
                if (attempt == ATTEMPTS || e instanceof SocketTimeoutException || e instanceof UnknownHostException) {
                    throw lost(endpoint, e);
                }
            }
        }
    }

    /** Only its session knows whether a call ran the first time, so any other answer leaves that unknown. */
    private Wire.Reply resend(Endpoint endpoint, byte[] body, Duration timeout)
            throws IOException, HttpException, SQLException {
        try {
            Wire.Reply reply = exchange(connect(timeout), endpoint, body, timeout);
            if (endpoint == Endpoint.CALL && reply.hasFailure() && !reply.hasInTransaction()) {
                throw FailureCodec.decode(reply.getFailure());
            }
            return reply;
        } catch (SQLException refused) {
            throw endpoint == Endpoint.CALL ? lost(endpoint, refused) : refused;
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
            if (login != null) {
                request.addHeader(HttpHeaders.AUTHORIZATION, login);
            }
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
            CodedInputStream content =
                    UnsafeByteOperations.unsafeWrap(read(entity)).newCodedInput();
            content.enableAliasing(true);
            Wire.Reply reply = Wire.Reply.parseFrom(content);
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
        if (response.getCode() == HttpStatus.SC_UNAUTHORIZED && ownServer != null) {
            return SqlErrors.of(
                    SqlErrors.CONNECTION_CLOSED,
                    "The server at " + authority + " has restarted, which ended this connection");
        }
        boolean explained =
                entity != null && String.valueOf(entity.getContentType()).startsWith("text/plain");
        String reason = entity != null && explained
                ? SqlErrors.oneLine(new String(entity.getContent().readNBytes(LONGEST_REFUSAL), StandardCharsets.UTF_8))
                : "is it an Asterism server?";
        String state = switch (response.getCode()) {
            case HttpStatus.SC_UNAUTHORIZED -> SqlErrors.WRONG_PASSWORD;
            case HttpStatus.SC_TOO_MANY_REQUESTS -> SqlErrors.LOGIN_REFUSED;
            default -> SqlErrors.CONNECTION_REJECTED;
        };
        return SqlErrors.of(
                state, "The server at " + authority + " answered HTTP " + response.getCode() + ": " + reason);
    }

    private SQLException lost(Endpoint endpoint, Exception cause) {
        String reason = SqlErrors.oneLine(reason(cause));
        return endpoint == Endpoint.OPEN
                ? SqlErrors.of(
                        SqlErrors.CANNOT_CONNECT,
                        "Cannot connect to " + authority + ": " + reason + advice(cause),
                        cause)
                : SqlErrors.of(
                        SqlErrors.CONNECTION_LOST,
                        "Lost the connection to " + authority + ", so the last request may or may not have run: "
                                + reason,
                        cause);
    }

    private static String reason(Exception failure) {
        if (failure instanceof UnknownHostException) {
            return "unknown host";
        }
        if (failure instanceof SSLHandshakeException && failure.getCause() instanceof CertificateException refused) {
            Throwable root = refused;
            while (root.getCause() != null) {
                root = root.getCause();
            }
            return "its certificate is refused: " + root.getMessage();
        }
        return String.valueOf(failure.getMessage());
    }

    private String advice(Exception failure) {
        if (failure instanceof SSLException) {
            return failure.getCause() instanceof CertificateException
                    ? "; it must be in ssl_trust, and name this host"
                    : "; does the server use TLS?";
        }
        boolean notHttp = failure instanceof HttpException || failure instanceof NoHttpResponseException;
        return tls == null && notHttp ? "; if the server uses TLS, add ssl=true" : "";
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
            int millis = (int) Math.min(Integer.MAX_VALUE, (timeout.isZero() ? CONNECT_TIMEOUT : timeout).toMillis());
            socket.connect(ownServer == null ? new InetSocketAddress(host, port) : ownServer, millis);
            socket.setSoTimeout(millis);
            DefaultBHttpClientConnection connection = new DefaultBHttpClientConnection(Http1Config.DEFAULT);
            if (tls == null) {
                connection.bind(socket);
            } else {
                connection.bind(tls.secure(socket, host, port), socket);
            }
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
