package dev.asterism.server.http;

import dev.asterism.engine.Database;
import dev.asterism.jdbc.metadata.Product;
import dev.asterism.jdbc.wire.Endpoint;
import dev.asterism.server.avatica.AvaticaService;
import dev.asterism.server.console.ConsoleFile;
import dev.asterism.server.console.ConsoleService;
import dev.asterism.server.metrics.Metrics;
import dev.asterism.server.protocol.ProtocolService;
import dev.asterism.server.query.QueryService;
import dev.asterism.server.security.LoginFailure;
import dev.asterism.server.session.Caller;
import dev.asterism.server.session.RequestRoom;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** Sends each request to its protocol. Only /health answers 503, on which Avatica's client sends a write again. */
final class Router extends Handler.Abstract {
    /** Pages run only our own files, and no other site may frame, embed or sniff anything of ours. */
    private static final HttpFields FOR_BROWSERS = HttpFields.build()
            .put(
                    "Content-Security-Policy",
                    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'")
            .put("X-Content-Type-Options", "nosniff")
            .put("Cross-Origin-Resource-Policy", "same-origin")
            .put(HttpHeader.CACHE_CONTROL, "no-store")
            .asImmutable();

    private final RequestGuard guard;
    private final RequestBodies bodies;
    private final Logins logins;
    private final ProtocolService protocol;
    private final Supplier<AvaticaService> newAvatica;
    private final ConsoleService console;
    private final QueryService queries;
    private final Metrics metrics;
    private final Database database;
    private final Map<String, Endpoint> endpoints =
            Arrays.stream(Endpoint.values()).collect(Collectors.toMap(Endpoint::path, endpoint -> endpoint));
    private @Nullable AvaticaService avatica;
    private int unanswered;

    Router(
            ServerOptions options,
            RequestRoom room,
            ProtocolService protocol,
            Supplier<AvaticaService> newAvatica,
            ConsoleService console,
            QueryService queries,
            Metrics metrics,
            Database database) {
        this.guard = new RequestGuard(options);
        this.bodies = new RequestBodies(room);
        this.logins = new Logins(options.users());
        this.protocol = protocol;
        this.newAvatica = newAvatica;
        this.console = console;
        this.queries = queries;
        this.metrics = metrics;
        this.database = database;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        count(1);
        Callback done = Callback.from(callback, () -> count(-1));
        // A socket is silent for as long as its query runs.
        request.addIdleTimeoutListener(timeout -> false);
        String path = request.getHttpURI().getPath();
        try {
            guard.checkSender(request);
            if (path.equals(QueryService.PATH)) {
                answerQuery(request, response);
                done.succeeded();
            } else {
                send(response, done, route(path, request, response));
            }
        } catch (Refusal refusal) {
            // The console has a form of its own, which the browser's dialog would hide.
            if (refusal.status() == HttpStatus.UNAUTHORIZED_401 && !path.equals(ConsoleService.PATH)) {
                response.getHeaders().put(HttpHeader.WWW_AUTHENTICATE, "Basic realm=\"Asterism\", charset=\"UTF-8\"");
            }
            send(response, done, Reply.line(refusal.status(), String.valueOf(refusal.getMessage())));
        } catch (IOException | RuntimeException | VirtualMachineError e) {
            done.failed(e);
        }
        return true;
    }

    /** For a request that opens no session, where a role's rules of logging in would be applied. */
    private void requireLogin(Caller caller) throws Refusal {
        try {
            database.requireLogin(caller.check().logIn("", Map.of()));
        } catch (SQLException refusal) {
            throw new Refusal(HttpStatus.FORBIDDEN_403, String.valueOf(refusal.getMessage()));
        }
    }

    private Reply route(String path, Request request, Response response) throws Refusal, IOException {
        Endpoint endpoint = endpoints.get(path);
        if (endpoint != null) {
            guard.checkPost(request);
            Caller caller = endpoint == Endpoint.OPEN ? logins.require(request) : logins.forSession(request);
            return bodies.read(
                    request, body -> Reply.ok(Endpoint.CONTENT_TYPE, protocol.answer(caller, endpoint, body)));
        }
        boolean get = request.getMethod().equals("GET") || request.getMethod().equals("HEAD");
        if (path.equals("/") && !get) {
            return answerAvatica(request);
        }
        response.getHeaders().add(FOR_BROWSERS);
        if (path.equals("/health")) {
            return database.whyNoWrites()
                    .map(reason ->
                            Reply.line(HttpStatus.SERVICE_UNAVAILABLE_503, "the database takes no writes: " + reason))
                    .orElseGet(() -> Reply.line(HttpStatus.OK_200, "ok"));
        } else if (path.equals("/metrics")) {
            requireLogin(logins.require(request));
            return Reply.ok(Metrics.CONTENT_TYPE, metrics.scrape().getBytes(StandardCharsets.UTF_8));
        } else if (path.equals(ConsoleService.PATH)) {
            guard.checkPost(request);
            Caller caller = logins.forSession(request);
            return bodies.read(request, body -> Reply.ok(ConsoleService.CONTENT_TYPE, console.answer(caller, body)));
        } else if (path.startsWith(Endpoint.ROOT)) {
            throw new Refusal(
                    HttpStatus.NOT_FOUND_404,
                    "The server speaks protocol " + Endpoint.VERSION + "; use the driver of " + Product.NAME + " "
                            + Product.VERSION);
        }
        ConsoleFile file = get ? ConsoleFile.at(path) : null;
        if (file == null) {
            throw new Refusal(HttpStatus.NOT_FOUND_404, "There is nothing at this path");
        }
        return Reply.ok(file.contentType(), file.read());
    }

    private void answerQuery(Request request, Response response) throws Refusal, IOException {
        guard.checkQuery(request);
        Caller caller = logins.require(request);
        response.getHeaders().add(FOR_BROWSERS);
        boolean isSql = RequestGuard.contentType(request).equals(QueryService.SQL_TYPE);
        boolean wantsCsv = request.getHeaders().getQualityCSV(HttpHeader.ACCEPT).stream()
                .limit(1)
                .anyMatch(type -> type.startsWith(QueryService.CSV_TYPE));
        bodies.read(request, body -> {
            queries.answer(caller, body, isSql, wantsCsv, new StreamedResponse(response));
            return response;
        });
    }

    private Reply answerAvatica(Request request) throws Refusal, IOException {
        guard.checkPost(request);
        AtomicBoolean challenged = new AtomicBoolean();
        Caller caller = logins.forAvatica(request, () -> challenged.set(true));
        Reply reply = bodies.read(request, body -> {
            AvaticaService.Answer answer = avatica().answer(caller, body);
            return new Reply(answer.status(), answer.contentType(), answer.body());
        });
        if (challenged.get()) {
            // The stock client sends Basic credentials only once it is asked for them.
            throw Logins.refusal(new LoginFailure(LoginFailure.Reason.MISSING));
        }
        return reply;
    }

    /** Made on first use, because its classes take a while to load. */
    private synchronized AvaticaService avatica() {
        if (avatica == null) {
            avatica = newAvatica.get();
        }
        return avatica;
    }

    private static void send(Response response, Callback done, Reply reply) {
        response.setStatus(reply.status());
        response.getHeaders()
                .put(HttpHeader.CONTENT_TYPE, reply.contentType())
                .put(HttpHeader.CONTENT_LENGTH, reply.body().remaining());
        response.write(true, reply.body(), done);
    }

    private synchronized void count(int change) {
        unanswered += change;
        if (unanswered == 0) {
            notifyAll();
        }
    }

    /** Waits until every request has its answer, or the time is up. */
    synchronized void awaitAnswers(Duration limit) throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        for (long left = limit.toNanos(); unanswered > 0 && left > 0; left = deadline - System.nanoTime()) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
    }
}
