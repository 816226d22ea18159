package dev.asterism.server.postgres;

import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.FutureCallback;
import org.eclipse.jetty.util.HostPort;

/** Reads and writes one of Jetty's sockets on the caller's thread. A write that blocks holds back the query that feeds it. */
final class ClientSocket {
    private static final int AHEAD_BYTES = 1024;

    /** Is asked each second of a wait, and throws to end it. */
    interface Patience {
        void check(Duration waited) throws IOException;
    }

    private final EndPoint socket;
    private final Lock reading = new ReentrantLock();

    /** What was read before the connection's own thread asked for it. */
    private ByteBuffer ahead;

    private Patience patience = waited -> {};

    ClientSocket(EndPoint socket, ByteBuffer alreadyRead) {
        this.socket = socket;
        this.ahead = alreadyRead;
    }

    void waitWith(Patience changed) {
        patience = changed;
    }

    /** Reads at least one byte, and returns how many. */
    int read(byte[] target, int offset, int most) throws IOException {
        reading.lock();
        try {
            if (ahead.hasRemaining()) {
                int count = Math.min(most, ahead.remaining());
                ahead.get(target, offset, count);
                return count;
            }
            ByteBuffer room = ByteBuffer.wrap(target, offset, most).slice().limit(0);
            int count = socket.fill(room);
            while (count == 0) {
                FutureCallback readable = new FutureCallback();
                socket.fillInterested(readable);
                await(readable);
                count = socket.fill(room);
            }
            if (count < 0) {
                throw new EOFException();
            }
            return count;
        } finally {
            reading.unlock();
        }
    }

    void write(byte[] bytes, int offset, int length) throws IOException {
        FutureCallback written = new FutureCallback();
        socket.write(written, ByteBuffer.wrap(bytes, offset, length));
        await(written);
    }

    private void await(FutureCallback event) throws IOException {
        for (long seconds = 1; ; seconds++) {
            try {
                event.get(1, TimeUnit.SECONDS);
                return;
            } catch (TimeoutException notYet) {
                patience.check(Duration.ofSeconds(seconds));
            } catch (ExecutionException | CancellationException e) {
                throw new IOException(e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException();
            }
        }
    }

    /** Whether the client has closed its end. It is for another thread to ask while the connection's own runs a statement. */
    boolean hasVanished() {
        if (!reading.tryLock()) {
            return false;
        }
        try {
            if (ahead.capacity() < AHEAD_BYTES) {
                ahead = ByteBuffer.allocate(AHEAD_BYTES).put(ahead).flip();
            }
            return socket.fill(ahead) < 0;
        } catch (IOException broken) {
            return true;
        } finally {
            reading.unlock();
        }
    }

    boolean hasReadAhead() {
        return ahead.hasRemaining();
    }

    /** The client's address, as the server's other protocols spell it. */
    String address() {
        return socket.getRemoteSocketAddress() instanceof InetSocketAddress remote
                ? HostPort.normalizeHost(remote.getAddress().getHostAddress())
                : "";
    }

    void close() {
        socket.close();
    }
}
