package dev.asterism.server.http;

import dev.asterism.jdbc.wire.Endpoint;
import dev.asterism.server.query.QueryService;
import dev.asterism.server.security.ServerCertificate;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;

/**
 * Keeps other sites' pages out. A page in the user's browser can post to a local port, but the browser adds an Origin,
 * allows only the content types of forms, and sends the page's own host name even when that name has been pointed at
 * this machine.
 */
final class RequestGuard {
    private static final Pattern ADDRESS = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|\\[[\\p{XDigit}:.]+]");
    private static final Set<String> CONTENT_TYPES = Set.of(
            Endpoint.CONTENT_TYPE, "application/x-google-protobuf", "application/octet-stream", "application/json");

    private final Set<String> hostNames = new HashSet<>();

    RequestGuard(ServerOptions options) {
        ServerCertificate certificate = options.certificate();
        Stream.of(
                        List.of("localhost", options.host()),
                        options.hostNames(),
                        certificate == null ? Set.<String>of() : certificate.hostNames())
                .flatMap(Collection::stream)
                .forEach(name -> hostNames.add(name.toLowerCase(Locale.ROOT)));
    }

    void checkSender(Request request) throws Refusal {
        String host = Request.getServerName(request).toLowerCase(Locale.ROOT);
        if (!hostNames.contains(host) && !ADDRESS.matcher(host).matches()) {
            throw new Refusal(
                    HttpStatus.FORBIDDEN_403, "The server does not answer to this host name; see serve --allow-host");
        }
        String origin = request.getHeaders().get(HttpHeader.ORIGIN);
        if (origin != null && !isOwn(origin, request)) {
            throw new Refusal(HttpStatus.FORBIDDEN_403, "The server does not answer other sites' pages");
        }
    }

    /** Passes a POST of a type that no form can send. */
    void checkPost(Request request) throws Refusal {
        if (!request.getMethod().equals("POST")) {
            throw new Refusal(
                    HttpStatus.METHOD_NOT_ALLOWED_405,
                    "This is an Asterism server; connect with a JDBC or Avatica client");
        }
        if (!CONTENT_TYPES.contains(contentType(request))) {
            throw new Refusal(HttpStatus.UNSUPPORTED_MEDIA_TYPE_415, "The content type must be Protobuf's or JSON's");
        }
    }

    /** Passes a POST of SQL or of JSON, which no form can send either. */
    void checkQuery(Request request) throws Refusal {
        String usage = "POST a statement with the content type " + QueryService.SQL_TYPE + " or application/json";
        if (!request.getMethod().equals("POST")) {
            throw new Refusal(HttpStatus.METHOD_NOT_ALLOWED_405, usage);
        } else if (!contentType(request).equals(QueryService.SQL_TYPE)
                && !contentType(request).equals("application/json")) {
            throw new Refusal(HttpStatus.UNSUPPORTED_MEDIA_TYPE_415, usage);
        }
    }

    static String contentType(Request request) {
        String type = Objects.requireNonNullElse(request.getHeaders().get(HttpHeader.CONTENT_TYPE), "");
        return type.split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
    }

    /** The console's page. It may have come by HTTPS though this request did not, through a proxy. */
    private static boolean isOwn(String origin, Request request) {
        String host = request.getHeaders().get(HttpHeader.HOST);
        return origin.equalsIgnoreCase("https://" + host)
                || (!request.isSecure() && origin.equalsIgnoreCase("http://" + host));
    }
}
