package dev.asterism.server.http;

import dev.asterism.server.session.Delivery;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.server.ConnectionMetaData;
import org.eclipse.jetty.server.Request;

/**
 * A request's place on its socket. A later request on that socket proves that the reply arrived.
 *
 * @param number how many requests the socket had carried with this one
 * @param persistent whether the client asked for the socket to stay open after the reply
 */
record SocketDelivery(Connection socket, Closing closing, long number, boolean persistent) implements Delivery {
    /** A client sends a request again as soon as it sees the break. */
    private static final Duration A_MOMENT = Duration.ofSeconds(5);
    /** News of a break may arrive a little after the request that follows it. */
    private static final Duration NEWS_DELAY = Duration.ofMillis(250);

    private static final Duration POLL = Duration.ofMillis(1);

    /** Notes when a socket closes. Each socket has one. */
    static final class Closing implements Connection.Listener {
        private volatile OptionalLong time = OptionalLong.empty();

        @Override
        public void onClosed(Connection connection) {
            time = OptionalLong.of(System.nanoTime());
        }
    }

    static Delivery of(Request request) {
        ConnectionMetaData facts = request.getConnectionMetaData();
        Connection socket = facts.getConnection();
        Closing closing = (Closing) facts.getAttribute(Closing.class.getName());
        if (closing == null) {
            closing = new Closing();
            facts.setAttribute(Closing.class.getName(), closing);
            socket.addEventListener(closing);
        }
        return new SocketDelivery(socket, closing, socket.getMessagesIn(), facts.isPersistent());
    }

    @Override
    public boolean isSocketOpen() {
        return socket.getEndPoint().isOpen();
    }

    @Override
    public boolean justBroke(long answeredAt) {
        long now = System.nanoTime();
        while (isUnconfirmed() && closing.time.isEmpty() && System.nanoTime() - now < NEWS_DELAY.toNanos()) {
            LockSupport.parkNanos(POLL.toNanos());
        }
        if (!isUnconfirmed() || isSocketOpen()) {
            return false;
        }
        long closedAt = closing.time.orElse(now);
        boolean timedOut = closedAt - answeredAt
                >= TimeUnit.MILLISECONDS.toNanos(socket.getEndPoint().getIdleTimeout());
        return !timedOut && now - closedAt < A_MOMENT.toNanos();
    }

    private boolean isUnconfirmed() {
        return persistent && socket.getMessagesIn() == number;
    }
}
