package dev.asterism.compat.server;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;

/** One HTTP exchange with a loopback port, written by hand so that any header can be sent. */
public record RawHttp(int status, String body) {
    public static RawHttp send(int port, String head, byte[] body) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            OutputStream out = socket.getOutputStream();
            out.write((head + "\nConnection: close\n\n").replace("\n", "\r\n").getBytes(StandardCharsets.UTF_8));
            out.write(body);
            String response = new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            return new RawHttp(
                    Integer.parseInt(response.substring(9, 12)), response.substring(response.indexOf("\r\n\r\n") + 4));
        }
    }

    static RawHttp post(int port, String path, String contentType, byte[] body) throws IOException {
        return send(
                port,
                "POST " + path + " HTTP/1.1\nHost: localhost\nContent-Type: " + contentType + "\nContent-Length: "
                        + body.length,
                body);
    }

    /** Posts an Avatica request, whose JSON is written with single quotes. */
    static RawHttp json(int port, String request) throws IOException {
        return post(port, "/", "application/json", request.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
    }
}
