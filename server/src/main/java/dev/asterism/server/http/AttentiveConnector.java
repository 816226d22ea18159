package dev.asterism.server.http;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.jetty.io.ManagedSelector;
import org.eclipse.jetty.io.SocketChannelEndPoint;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a quick exchange on one thread. Jetty hands a socket back to its selector after each reply and to another
 * thread for the next request, which takes longer than a small query does. So while a client's requests follow its
 * replies within a millisecond, the thread that replied waits that long for the next.
 */
final class AttentiveConnector extends ServerConnector {
    private static final Duration ATTENTION = Duration.ofMillis(1);

    AttentiveConnector(Server jetty) {
        super(jetty, 1, 1);
    }

    @Override
    protected SocketChannelEndPoint newEndPoint(SocketChannel channel, ManagedSelector selector, SelectionKey key) {
        SocketChannelEndPoint socket = new AttentiveSocket(channel, selector, key, getScheduler());
        socket.setIdleTimeout(getIdleTimeout());
        return socket;
    }

    private static final class AttentiveSocket extends SocketChannelEndPoint {
        private final AtomicReference<@Nullable Selector> ownSelector = new AtomicReference<>();
        private volatile long repliedAt;
        private volatile boolean replied;
        private volatile boolean quick;

        AttentiveSocket(SocketChannel channel, ManagedSelector selector, SelectionKey key, Scheduler scheduler) {
            super(channel, selector, key, scheduler);
        }

        @Override
        public boolean flush(ByteBuffer... buffers) throws IOException {
            boolean whole = super.flush(buffers);
            repliedAt = System.nanoTime();
            replied = whole;
            return whole;
        }

        @Override
        public int fill(ByteBuffer buffer) throws IOException {
            if (replied && quick && !awaitRequest()) {
                quick = false;
                closeOwnSelector();
            }
            int filled = super.fill(buffer);
            if (replied && filled > 0) {
                replied = false;
                quick = System.nanoTime() - repliedAt < ATTENTION.toNanos();
            }
            return filled;
        }

        private boolean awaitRequest() {
            try {
                Selector selector = ownSelector.get();
                if (selector == null) {
                    selector = Selector.open();
                    ownSelector.set(selector);
                    getChannel().register(selector, SelectionKey.OP_READ);
                }
                return selector.select(ready -> {}, ATTENTION.toMillis()) > 0 && isOpen();
            } catch (IOException | ClosedSelectorException e) {
                // The socket was closed meanwhile, or descriptors ran out. Jetty's usual way deals with both.
                return false;
            }
        }

        @Override
        public void onClose(Throwable cause) {
            try {
                closeOwnSelector();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } finally {
                super.onClose(cause);
            }
        }

        private void closeOwnSelector() throws IOException {
            Selector selector = ownSelector.getAndSet(null);
            if (selector != null) {
                selector.close();
            }
        }
    }
}
