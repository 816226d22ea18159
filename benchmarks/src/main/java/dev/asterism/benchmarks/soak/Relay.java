package dev.asterism.benchmarks.soak;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Stands between one client and the server on loopback, as a network that can fail. */
final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
    private final AtomicLong repliesUntilDrop = new AtomicLong();
    private volatile boolean severed;

    private interface Work {
        void run() throws IOException;
    }

    Relay(int serverPort) throws IOException {
        spawn(() -> {
            while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                clients.add(client);
                spawn(() -> pass(client, server, false));
                spawn(() -> pass(server, client, true));
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    /** Breaks a socket in place of passing the so-manieth reply from now, whose request has then run. */
    void dropReply(int replies) {
        repliesUntilDrop.set(replies);
    }

    /** While it is severed, every socket is broken, new ones too. */
    void setSevered(boolean now) {
        severed = now;
        if (now) {
            clients.forEach(client -> spawn(client::close));
        }
    }

    private void pass(Socket from, Socket to, boolean replies) throws IOException {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[1 << 14];
            for (int length = from.getInputStream().read(buffer);
                    length > 0;
                    length = from.getInputStream().read(buffer)) {
                if (severed || (replies && repliesUntilDrop.decrementAndGet() == 0)) {
                    return;
                }
                to.getOutputStream().write(buffer, 0, length);
            }
        } finally {
            clients.remove(from);
        }
    }

    private static void spawn(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException e) {
                // A closed socket is how each of these threads ends.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        setSevered(true);
        listener.close();
    }
}
