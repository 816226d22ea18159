package dev.asterism.server.http;

import dev.asterism.engine.Database;
import dev.asterism.jdbc.url.DatabaseUrl;
import dev.asterism.server.avatica.AvaticaService;
import dev.asterism.server.protocol.ProtocolService;
import dev.asterism.server.session.SessionRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Serves a database on one port, to our driver and to Avatica's clients. */
public final class DatabaseServer implements AutoCloseable {
    /** A thread for each session's running request, and some over so that a cancel always gets through. */
    private static final int MAX_THREADS = SessionRegistry.MAX_SESSIONS + 100;

    private static final int MIN_THREADS = 4;
    private static final Duration DRAIN_TIME = Duration.ofSeconds(5);

    private final Server jetty;
    private final SessionRegistry sessions;
    private final Router router;
    private final String authority;
    private final int port;

    private DatabaseServer(Database database, ServerOptions options, ServerConnector connector) {
        jetty = connector.getServer();
        port = connector.getLocalPort();
        authority = authority(options.host(), port);
        sessions = new SessionRegistry(database, options.idleTimeout());
        router = new Router(
                new RequestGuard(options),
                new ProtocolService(sessions, options.maxRequestBytes()),
                () -> new AvaticaService(sessions, authority));
        ErrorHandler errors = new ErrorHandler();
        errors.setShowStacks(false);
        errors.setDefaultResponseMimeType("text/plain");
        jetty.setErrorHandler(errors);
        jetty.addConnector(connector);
        jetty.setHandler(router);
    }

    /** Returns once the server takes queries. The database stays the caller's to close. */
    public static DatabaseServer start(Database database, ServerOptions options) throws IOException {
        DatabaseServer server = new DatabaseServer(database, options, listen(options));
        LifeCycle.start(server.jetty);
        return server;
    }

    private static ServerConnector listen(ServerOptions options) throws IOException {
        QueuedThreadPool threads = new QueuedThreadPool(MAX_THREADS, MIN_THREADS);
        threads.setName("asterism-http");
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        http.setSendDateHeader(false);
        // Jetty's cache of headers would take 100 KB for each socket.
        http.setHeaderCacheSize(0);
        ServerConnector connector = new ServerConnector(new Server(threads), 1, 1, new HttpConnectionFactory(http));
        connector.setHost(options.host());
        connector.setPort(options.port());
        connector.setAcceptQueueSize(SessionRegistry.MAX_SESSIONS);
        connector.setIdleTimeout(options.idleTimeout().toMillis());
        try {
            connector.open();
        } catch (IOException e) {
            Throwable reason = Objects.requireNonNullElse(e.getCause(), e);
            throw new IOException(
                    "Cannot listen on " + authority(options.host(), options.port()) + ": " + reason.getMessage(), e);
        }
        return connector;
    }

    private static String authority(String host, int port) {
        return (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + port;
    }

    public int port() {
        return port;
    }

    /** The URL for Asterism's driver. */
    public String url() {
        return DatabaseUrl.PREFIX + "//" + authority;
    }

    /** The URL for Avatica's driver, with Protobuf. */
    public String avaticaUrl() {
        return "jdbc:avatica:remote:url=http://" + authority + ";serialization=protobuf";
    }

    /** Refuses new requests, gives running ones a few seconds, cancels the rest, and rolls back open transactions. */
    @Override
    public void close() {
        sessions.refuseRequests();
        try {
            router.awaitAnswers(DRAIN_TIME);
            sessions.close();
            router.awaitAnswers(DRAIN_TIME);
        } catch (InterruptedException e) {
            sessions.close();
            Thread.currentThread().interrupt();
        } finally {
            LifeCycle.stop(jetty);
        }
    }
}
