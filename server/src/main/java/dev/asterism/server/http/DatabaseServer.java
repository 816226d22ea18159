package dev.asterism.server.http;

import dev.asterism.engine.Database;
import dev.asterism.jdbc.url.DatabaseUrl;
import dev.asterism.server.avatica.AvaticaService;
import dev.asterism.server.console.ConsoleService;
import dev.asterism.server.metrics.Metrics;
import dev.asterism.server.metrics.QueryLog;
import dev.asterism.server.postgres.PostgresService;
import dev.asterism.server.protocol.ProtocolService;
import dev.asterism.server.query.QueryService;
import dev.asterism.server.security.AuditLog;
import dev.asterism.server.security.Users;
import dev.asterism.server.session.RequestRoom;
import dev.asterism.server.session.SessionRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.component.LifeCycle;

/** Serves a database on one port, to our driver, to PostgreSQL's and Avatica's clients, and to the console. */
public final class DatabaseServer implements AutoCloseable {
    private static final Duration DRAIN_TIME = Duration.ofSeconds(5);

    private final Server jetty;
    private final SessionRegistry sessions;
    private final Housekeeping housekeeping;
    private final Router router;
    private final PostgresService postgres;
    private final String authority;
    private final int port;
    private final boolean tls;

    private DatabaseServer(Database database, ServerOptions options, ServerConnector connector) {
        jetty = connector.getServer();
        port = connector.getLocalPort();
        authority = Connectors.authority(options.host(), port);
        tls = options.certificate() != null;
        Optional.ofNullable(options.users()).map(Users::store).ifPresent(database::useLogins);
        Metrics metrics = new Metrics(database, options.users());
        QueryLog log = new QueryLog(options.supervision().slowQuery());
        database.activity()
                .supervise(options.supervision().limits(), metrics.andThen(log).andThen(AuditLog::ended));
        sessions = new SessionRegistry(database, options.idleTimeout());
        RequestRoom room = new RequestRoom(options.maxRequestBytes());
        postgres = new PostgresService(sessions, options.users(), room, options.idleTimeout());
        connector.setConnectionFactories(Connectors.protocols(options.certificate(), postgres));
        housekeeping = new Housekeeping(database.activity(), options, postgres);
        router = new Router(
                options,
                room,
                new ProtocolService(sessions, options.maxRequestBytes()),
                () -> new AvaticaService(sessions, authority),
                new ConsoleService(sessions, database.activity()),
                new QueryService(sessions),
                metrics,
                database);
        ErrorHandler errors = new ErrorHandler();
        errors.setShowStacks(false);
        errors.setDefaultResponseMimeType("text/plain");
        jetty.setErrorHandler(errors);
        jetty.addConnector(connector);
        jetty.setHandler(router);
    }

    /** Returns once the server takes queries. The database stays the caller's to close. */
    public static DatabaseServer start(Database database, ServerOptions options) throws IOException {
        return start(database, options, address -> {});
    }

    /** Tells a listener the server's address, once the server holds it and before it answers anybody. */
    public static DatabaseServer start(Database database, ServerOptions options, Consumer<InetSocketAddress> listener)
            throws IOException {
        ServerConnector connector = Connectors.listen(options);
        DatabaseServer server = new DatabaseServer(database, options, connector);
        listener.accept((InetSocketAddress) ((ServerSocketChannel) connector.getTransport()).getLocalAddress());
        LifeCycle.start(server.jetty);
        return server;
    }

    public int port() {
        return port;
    }

    /** The URL for Asterism's driver. */
    public String url() {
        return DatabaseUrl.PREFIX + "//" + authority + (tls ? "?ssl=true" : "");
    }

    /** The address of the console, and of everything else that speaks HTTP. */
    public String httpUrl() {
        return (tls ? "https://" : "http://") + authority;
    }

    /** The URL for PostgreSQL's JDBC driver. Without {@code jdbc:} it suits psql and most other clients. */
    public String postgresqlUrl() {
        return "jdbc:postgresql://" + authority + "/asterism" + (tls ? "?sslmode=verify-full" : "");
    }

    /** The URL for Avatica's driver, with Protobuf. */
    public String avaticaUrl() {
        return "jdbc:avatica:remote:url=" + httpUrl() + ";serialization=protobuf";
    }

    /** Refuses new requests, gives running ones a few seconds, cancels the rest, and rolls back open transactions. */
    @Override
    public void close() {
        housekeeping.close();
        sessions.refuseRequests();
        postgres.refuseRequests();
        try {
            long deadline = System.nanoTime() + DRAIN_TIME.toNanos();
            router.awaitAnswers(DRAIN_TIME);
            postgres.awaitAnswers(deadline);
            postgres.close();
            sessions.close();
            router.awaitAnswers(DRAIN_TIME);
        } catch (InterruptedException e) {
            postgres.close();
            sessions.close();
            Thread.currentThread().interrupt();
        } finally {
            LifeCycle.stop(jetty);
        }
    }
}
