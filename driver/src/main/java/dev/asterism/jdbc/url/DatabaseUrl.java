package dev.asterism.jdbc.url;

import dev.asterism.jdbc.error.SqlErrors;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A parsed {@code jdbc:asterism:} URL. */
public record DatabaseUrl(Target target, Map<String, String> options) {
    public static final String PREFIX = "jdbc:asterism:";
    public static final int DEFAULT_PORT = 8765;

    /** Where the database is. */
    public sealed interface Target {}

    public record Server(String host, int port) implements Target {}

    public record Folder(Path directory) implements Target {}

    /** In memory; private when the name is empty. */
    public record Memory(String name) implements Target {}

    /** Parses a URL that starts with {@link #PREFIX}. Names of options come back in lower case. */
    public static DatabaseUrl parse(String url) throws SQLException {
        String address = withoutOptions(url);
        String query = address.length() < url.length() ? url.substring(address.length() + 1) : "";
        return new DatabaseUrl(target(address), options(query));
    }

    /** The URL up to its options, which may hold a password and so are never shown. */
    public static String withoutOptions(String url) {
        int mark = url.indexOf('?');
        return mark < 0 ? url : url.substring(0, mark);
    }

    private static Target target(String address) throws SQLException {
        String rest = address.substring(PREFIX.length());
        try {
            if (rest.startsWith("mem:")) {
                return new Memory(rest.substring("mem:".length()));
            }
            if (rest.startsWith("file:") && rest.length() > "file:".length()) {
                return new Folder(Path.of(rest.substring("file:".length())));
            }
            if (rest.startsWith("//")) {
                URI uri = new URI(rest);
                if (uri.getHost() != null
                        && uri.getUserInfo() == null
                        && uri.getPort() <= 65_535
                        && uri.getPath().matches("(?i)/?|/asterism")) {
                    return new Server(uri.getHost(), uri.getPort() < 0 ? DEFAULT_PORT : uri.getPort());
                }
            }
        } catch (URISyntaxException | InvalidPathException e) {
            throw malformed(e);
        }
        throw malformed(null);
    }

    private static SQLException malformed(@Nullable Exception cause) {
        return SqlErrors.of(
                SqlErrors.CANNOT_CONNECT,
                "The URL must be jdbc:asterism://HOST:PORT, jdbc:asterism:file:DIR or jdbc:asterism:mem:NAME",
                cause);
    }

    private static Map<String, String> options(String query) throws SQLException {
        Map<String, String> options = new LinkedHashMap<>();
        for (String pair : query.split("&", -1)) {
            if (pair.isEmpty()) {
                continue;
            }
            int equals = pair.indexOf('=');
            if (equals < 1) {
                throw SqlErrors.of(SqlErrors.CANNOT_CONNECT, "Each option of the URL must be written name=value");
            }
            String name = pair.substring(0, equals).toLowerCase(Locale.ROOT);
            try {
                // A plus stays a plus, as in time_zone=+02:00.
                options.put(
                        name,
                        URLDecoder.decode(pair.substring(equals + 1).replace("+", "%2B"), StandardCharsets.UTF_8));
            } catch (IllegalArgumentException e) {
                throw SqlErrors.of(
                        SqlErrors.CANNOT_CONNECT, "The URL's option " + name + " has a bad % escape; write % as %25");
            }
        }
        return options;
    }
}
