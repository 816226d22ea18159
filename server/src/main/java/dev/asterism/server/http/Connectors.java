package dev.asterism.server.http;

import dev.asterism.server.postgres.PostgresConnections;
import dev.asterism.server.postgres.PostgresService;
import dev.asterism.server.security.ServerCertificate;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.SSLEngine;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.DetectorConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;

/** Opens the server's port. */
final class Connectors {
    private static final int MIN_THREADS = 4;
    /** Sockets and threads beyond what the sessions need. */
    private static final int SPARE = 100;
    /** One for its calls, one for its pings and one for a cancel. */
    private static final int SOCKETS_PER_SESSION = 3;
    /** While no more sockets can be taken, silent ones are closed after this long. A driver just opens another. */
    private static final Duration SILENCE_WHEN_FULL = Duration.ofSeconds(10);

    private Connectors() {}

    static ServerConnector listen(ServerOptions options) throws IOException {
        int sessions = options.supervision().limits().sessions();
        int mostSockets = SOCKETS_PER_SESSION * sessions + SPARE;
        // Each socket can have a thread, so a cancel never waits behind queries or behind logins that wait for their
        // hash.
        QueuedThreadPool threads = new QueuedThreadPool(mostSockets + SPARE, MIN_THREADS);
        threads.setName("asterism-http");
        Server jetty = new Server(threads);
        ServerConnector connector = new AttentiveConnector(jetty);
        connector.setHost(options.host());
        connector.setPort(options.port());
        connector.setAcceptQueueSize(sessions + SPARE);
        connector.setIdleTimeout(options.idleTimeout().toMillis());
        NetworkConnectionLimit sockets = new NetworkConnectionLimit(mostSockets, connector);
        sockets.setEndPointIdleTimeout(SILENCE_WHEN_FULL.toMillis());
        jetty.addBean(sockets);
        try {
            connector.open();
        } catch (IOException e) {
            Throwable reason = Objects.requireNonNullElse(e.getCause(), e);
            throw new IOException(
                    "Cannot listen on " + authority(options.host(), options.port()) + ": " + reason.getMessage(), e);
        }
        return connector;
    }

    static String authority(String host, int port) {
        return (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + port;
    }

    /** What the port speaks, in the order in which a socket's first bytes are tried. */
    static List<ConnectionFactory> protocols(@Nullable ServerCertificate certificate, PostgresService postgres) {
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        http.setSendDateHeader(false);
        // Jetty's cache of headers would take 100 KB for each socket.
        http.setHeaderCacheSize(0);
        ConnectionFactory detector =
                new DetectorConnectionFactory(new PostgresConnections(PostgresConnections.NAME, postgres, null));
        if (certificate == null) {
            return List.of(detector, new HttpConnectionFactory(http));
        }
        // The client verifies the host name, and RequestGuard judges the Host header.
        http.addCustomizer(new SecureRequestCustomizer(false));
        SslContextFactory.Server tls = new SslContextFactory.Server() {
            @Override
            public void customize(SSLEngine engine) {
                super.customize(engine);
                // A client of PostgreSQL's that begins with TLS insists on hearing the protocol's name.
                engine.setHandshakeApplicationProtocolSelector(
                        (same, offered) -> offered.contains(PostgresConnections.NAME) ? PostgresConnections.NAME : "");
            }
        };
        tls.setSslContext(certificate.context());
        tls.setIncludeProtocols("TLSv1.3", "TLSv1.2");
        tls.setRenegotiationAllowed(false);
        SslConnectionFactory encryption = new SslConnectionFactory(tls, detector.getProtocol());
        return List.of(
                new DetectorConnectionFactory(new PostgresConnections("before-tls", postgres, encryption)),
                encryption,
                detector,
                new HttpConnectionFactory(http));
    }
}
