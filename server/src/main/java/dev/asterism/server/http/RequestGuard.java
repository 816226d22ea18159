package dev.asterism.server.http;

import dev.asterism.jdbc.wire.Endpoint;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;

/**
 * Keeps web pages out, and bounds what a request can make the server hold. A page in the user's browser can post to a
 * local port, but the browser adds an Origin, allows only the content types of forms, and sends the page's own host name
 * even when that name has been pointed at this machine.
 */
final class RequestGuard {
    private static final Pattern ADDRESS = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|\\[[\\p{XDigit}:.]+]");
    private static final Set<String> CONTENT_TYPES = Set.of(
            Endpoint.CONTENT_TYPE, "application/x-google-protobuf", "application/octet-stream", "application/json");

    private final Set<String> hostNames = new HashSet<>();
    private final int maxBytes;

    RequestGuard(ServerOptions options) {
        Stream.concat(Stream.of("localhost", options.host()), options.hostNames().stream())
                .forEach(name -> hostNames.add(name.toLowerCase(Locale.ROOT)));
        maxBytes = options.maxRequestBytes();
    }

    void checkSender(Request request) throws Refusal {
        String host = Request.getServerName(request).toLowerCase(Locale.ROOT);
        if (!hostNames.contains(host) && !ADDRESS.matcher(host).matches()) {
            throw new Refusal(
                    HttpStatus.FORBIDDEN_403, "The server does not answer to this host name; see serve --allow-host");
        }
        if (request.getHeaders().contains(HttpHeader.ORIGIN)) {
            throw new Refusal(HttpStatus.FORBIDDEN_403, "The server does not answer web pages");
        }
    }

    /** The body of a POST that is of a known type and not too long. */
    byte[] readBody(Request request) throws Refusal, IOException {
        if (!request.getMethod().equals("POST")) {
            throw new Refusal(
                    HttpStatus.METHOD_NOT_ALLOWED_405,
                    "This is an Asterism server; connect with a JDBC or Avatica client");
        }
        String type = Objects.requireNonNullElse(request.getHeaders().get(HttpHeader.CONTENT_TYPE), "");
        if (!CONTENT_TYPES.contains(type.split(";", 2)[0].strip().toLowerCase(Locale.ROOT))) {
            throw new Refusal(HttpStatus.UNSUPPORTED_MEDIA_TYPE_415, "The content type must be Protobuf's or JSON's");
        }
        long length = request.getLength();
        if (length <= maxBytes) {
            try (InputStream content = Request.asInputStream(request)) {
                // One byte more than is allowed or announced finds the end of the body, or finds it too long.
                byte[] body = content.readNBytes((length < 0 ? maxBytes : (int) length) + 1);
                if (body.length <= maxBytes) {
                    return body;
                }
            }
        }
        throw new Refusal(HttpStatus.PAYLOAD_TOO_LARGE_413, "A request may have at most " + maxBytes + " bytes");
    }
}
