package dev.asterism.compat.server;

import dev.asterism.jdbc.wire.Endpoint;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** Relays a loopback port, and on request breaks the connection in the middle of a call. */
public final class CuttingProxy implements AutoCloseable {
    public enum Cut {
        BEFORE_REQUEST,
        WITHIN_REQUEST,
        AFTER_REQUEST,
        BEFORE_REPLY,
        WITHIN_REPLY
    }

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final AtomicInteger cutsLeft = new AtomicInteger();
    private final AtomicInteger calls = new AtomicInteger();
    private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
    private final String sign;
    private volatile Cut cut = Cut.BEFORE_REQUEST;
    private volatile Step beforeCut = () -> {};

    /** The calls are those of our driver. */
    CuttingProxy(int serverPort) throws IOException {
        this(serverPort, "POST " + Endpoint.CALL.path());
    }

    /** A call is a request that holds this text. */
    public CuttingProxy(int serverPort, String sign) throws IOException {
        this.sign = sign;
        spawn(() -> {
            while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                AtomicBoolean inCall = new AtomicBoolean();
                sockets.add(client);
                spawn(() -> relay(client, server, true, inCall));
                spawn(() -> relay(server, client, false, inCall));
            }
        });
    }

    public int port() {
        return listener.getLocalPort();
    }

    String url() {
        return "jdbc:asterism://127.0.0.1:" + port();
    }

    public void cut(Cut where, int times) {
        cut = where;
        cutsLeft.set(times);
    }

    /** Has something happen while the client still waits on the socket that is to break. */
    void beforeEachCut(Step action) {
        beforeCut = action;
    }

    int cutsLeft() {
        return cutsLeft.get();
    }

    /** How many calls have passed, which leaves out pings. */
    int calls() {
        return calls.get();
    }

    private void relay(Socket from, Socket to, boolean requests, AtomicBoolean inCall) throws IOException {
        try (from;
                to) {
            byte[] buffer = new byte[1 << 16];
            for (int length = from.getInputStream().read(buffer);
                    length > 0;
                    length = from.getInputStream().read(buffer)) {
                String text = new String(buffer, 0, length, StandardCharsets.ISO_8859_1);
                if (requests && (text.startsWith("POST ") || text.contains(sign))) {
                    inCall.set(text.contains(sign));
                    calls.addAndGet(inCall.get() ? 1 : 0);
                }
                Cut where = cut;
                boolean cutting = inCall.get()
                        && requests == where.name().endsWith("REQUEST")
                        && cutsLeft.getAndUpdate(left -> Math.max(0, left - 1)) > 0;
                if (cutting) {
                    beforeCut.run();
                    // Closed first, so that no reply can slip back.
                    from.close();
                    to.getOutputStream()
                            .write(
                                    buffer,
                                    0,
                                    switch (where) {
                                        case BEFORE_REQUEST, BEFORE_REPLY -> 0;
                                        case WITHIN_REQUEST, WITHIN_REPLY -> length - 1;
                                        case AFTER_REQUEST -> length;
                                    });
                    return;
                }
                to.getOutputStream().write(buffer, 0, length);
            }
        }
    }

    interface Step {
        void run() throws IOException;
    }

    private static void spawn(Step relay) {
        Thread thread = new Thread(() -> {
            try {
                relay.run();
            } catch (IOException e) {
                // A closed socket is how each relay ends.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    /** To the server, the clients vanish as if they had been killed. */
    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
