package dev.asterism.server.http;

import dev.asterism.server.security.ServerCertificate;
import dev.asterism.server.security.Users;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a server listens, whom it lets in, and its limits.
 *
 * @param port 0 for any free one
 * @param hostNames names beside {@code localhost} and the host by which clients may call the server
 * @param idleTimeout how long a session lasts when its client is silent
 * @param users null to ask for no login
 * @param certificate null for no TLS
 */
public record ServerOptions(
        String host,
        int port,
        Set<String> hostNames,
        Duration idleTimeout,
        int maxRequestBytes,
        Supervision supervision,
        @Nullable Users users,
        @Nullable ServerCertificate certificate) {
    public static final int DEFAULT_IDLE_SECONDS = 1800;
    private static final int LARGEST_REQUEST = 64 << 20;
    /** A request's values take several times its size once they are objects. */
    private static final int HEAP_SHARE = 32;

    /** With the default limits on load, and neither logins nor TLS. */
    public ServerOptions(String host, int port, Set<String> hostNames, Duration idleTimeout, int maxRequestBytes) {
        this(host, port, hostNames, idleTimeout, maxRequestBytes, Supervision.defaults(), null, null);
    }

    /** The defaults, on 127.0.0.1. */
    public static ServerOptions loopback(int port) {
        return new ServerOptions(
                "127.0.0.1", port, Set.of(), Duration.ofSeconds(DEFAULT_IDLE_SECONDS), defaultMaxRequestBytes());
    }

    public static int defaultMaxRequestBytes() {
        return (int) Math.min(LARGEST_REQUEST, Runtime.getRuntime().maxMemory() / HEAP_SHARE);
    }

    public ServerOptions withSupervision(Supervision changed) {
        return new ServerOptions(host, port, hostNames, idleTimeout, maxRequestBytes, changed, users, certificate);
    }

    public ServerOptions withSecurity(@Nullable Users newUsers, @Nullable ServerCertificate newCertificate) {
        return new ServerOptions(
                host, port, hostNames, idleTimeout, maxRequestBytes, supervision, newUsers, newCertificate);
    }
}
