package dev.asterism.compat.security;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Stands for another account's program on a loopback port. It refuses each request, and keeps the credentials. */
public final class Stranger implements AutoCloseable {
    private final HttpServer server;
    private final List<String> credentials = new CopyOnWriteArrayList<>();

    public Stranger(String host, int port, int status) throws IOException {
        server = HttpServer.create(new InetSocketAddress(host, port), 0);
        server.createContext("/", exchange -> {
            credentials.addAll(exchange.getRequestHeaders().getOrDefault("Authorization", List.of()));
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        });
        server.start();
    }

    InetSocketAddress address() {
        return server.getAddress();
    }

    String url() {
        return "jdbc:asterism://" + address().getHostString() + ":" + address().getPort();
    }

    public List<String> credentials() {
        return credentials;
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
