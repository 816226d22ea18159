package dev.asterism.server.http;

import java.time.Duration;
import java.util.Set;

/**
 * Where a server listens, and its limits.
 *
 * @param port 0 for any free one
 * @param hostNames names beside {@code localhost} and the host by which clients may call the server
 * @param idleTimeout how long a session lasts when its client is silent
 */
public record ServerOptions(String host, int port, Set<String> hostNames, Duration idleTimeout, int maxRequestBytes) {
    public static final int DEFAULT_IDLE_SECONDS = 1800;
    private static final int LARGEST_REQUEST = 64 << 20;
    /** A request's values take several times its size once they are objects. */
    private static final int HEAP_SHARE = 32;

    /** The defaults, on 127.0.0.1. */
    public static ServerOptions loopback(int port) {
        return new ServerOptions(
                "127.0.0.1", port, Set.of(), Duration.ofSeconds(DEFAULT_IDLE_SECONDS), defaultMaxRequestBytes());
    }

    public static int defaultMaxRequestBytes() {
        return (int) Math.min(LARGEST_REQUEST, Runtime.getRuntime().maxMemory() / HEAP_SHARE);
    }
}
