package dev.asterism.server.http;

import dev.asterism.jdbc.metadata.Product;
import dev.asterism.jdbc.wire.Endpoint;
import dev.asterism.server.avatica.AvaticaService;
import dev.asterism.server.protocol.ProtocolService;
import dev.asterism.server.session.Caller;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** Sends each request to its protocol. It never answers 503, on which Avatica's client sends a write again. */
final class Router extends Handler.Abstract {
    private static final String TEXT = "text/plain;charset=utf-8";

    private final RequestGuard guard;
    private final ProtocolService protocol;
    private final Supplier<AvaticaService> newAvatica;
    private final Map<String, Endpoint> endpoints =
            Arrays.stream(Endpoint.values()).collect(Collectors.toMap(Endpoint::path, endpoint -> endpoint));
    private @Nullable AvaticaService avatica;
    private int unanswered;

    Router(RequestGuard guard, ProtocolService protocol, Supplier<AvaticaService> newAvatica) {
        this.guard = guard;
        this.protocol = protocol;
        this.newAvatica = newAvatica;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        count(1);
        Callback done = Callback.from(callback, () -> count(-1));
        // A socket is silent for as long as its query runs.
        request.addIdleTimeoutListener(timeout -> false);
        try {
            guard.checkSender(request);
            route(request, response, done);
        } catch (Refusal refusal) {
            send(response, done, refusal.status(), TEXT, StandardCharsets.UTF_8.encode(refusal.getMessage() + "\n"));
        } catch (IOException | RuntimeException | VirtualMachineError e) {
            done.failed(e);
        }
        return true;
    }

    private void route(Request request, Response response, Callback done) throws Refusal, IOException {
        String path = request.getHttpURI().getPath();
        Endpoint endpoint = endpoints.get(path);
        Caller caller =
                new Caller("", request.getConnectionMetaData().getConnection().getEndPoint()::isOpen);
        if (endpoint != null) {
            send(
                    response,
                    done,
                    HttpStatus.OK_200,
                    Endpoint.CONTENT_TYPE,
                    ByteBuffer.wrap(protocol.answer(caller, endpoint, guard.readBody(request))));
        } else if (path.equals("/")) {
            byte[] body = guard.readBody(request);
            AvaticaService.Answer answer = avatica().answer(caller, body);
            send(response, done, answer.status(), answer.contentType(), answer.body());
        } else if (path.equals("/health")) {
            send(response, done, HttpStatus.OK_200, TEXT, StandardCharsets.UTF_8.encode("ok\n"));
        } else if (path.startsWith(Endpoint.ROOT)) {
            throw new Refusal(
                    HttpStatus.NOT_FOUND_404,
                    "The server speaks protocol " + Endpoint.VERSION + "; use the driver of " + Product.NAME + " "
                            + Product.VERSION);
        } else {
            throw new Refusal(HttpStatus.NOT_FOUND_404, "There is nothing at this path");
        }
    }

    /** Made on first use, because its classes take a while to load. */
    private synchronized AvaticaService avatica() {
        if (avatica == null) {
            avatica = newAvatica.get();
        }
        return avatica;
    }

    private static void send(Response response, Callback done, int status, String contentType, ByteBuffer body) {
        response.setStatus(status);
        response.getHeaders()
                .put(HttpHeader.CONTENT_TYPE, contentType)
                .put(HttpHeader.CONTENT_LENGTH, body.remaining());
        response.write(true, body, done);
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
