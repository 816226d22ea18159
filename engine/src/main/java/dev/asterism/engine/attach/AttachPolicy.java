package dev.asterism.engine.attach;

import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which URLs may be attached. A URL's options can make a driver run code, read files or reach other hosts, so under a
 * list of prefixes only the operator chooses options.
 */
public final class AttachPolicy {
    public static final AttachPolicy ANY = new AttachPolicy(null);
    public static final AttachPolicy NONE = new AttachPolicy(List.of());

    private static final Pattern PREFIX = Pattern.compile("jdbc:[a-z0-9]+:.*");
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9_./:-]*");

    /** Null for no restriction. */
    private final @Nullable List<String> prefixes;

    private AttachPolicy(@Nullable List<String> prefixes) {
        this.prefixes = prefixes;
    }

    public static AttachPolicy allowing(List<String> prefixes) {
        if (!prefixes.stream().allMatch(PREFIX.asMatchPredicate())) {
            throw new AsterismException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "a prefix for attaching must name a driver, as jdbc:postgresql://db.example.com/ does");
        }
        return new AttachPolicy(List.copyOf(prefixes));
    }

    void check(AttachmentDefinition attachment) {
        if (prefixes == null || prefixes.stream().anyMatch(prefix -> allows(prefix, attachment.url()))) {
            return;
        }
        throw new AsterismException(
                SqlState.NOT_ALLOWED,
                prefixes.isEmpty()
                        ? "attached databases are off on this server; its operator allows them with serve --attach PREFIX"
                        : "the URL of %s is not allowed: it must begin with a prefix given to serve --attach, and have just that prefix's options"
                                .formatted(attachment));
    }

    private static boolean allows(String prefix, String url) {
        String start = location(prefix);
        String location = location(url);
        if (!location.startsWith(start) || !url.substring(location.length()).equals(prefix.substring(start.length()))) {
            return false;
        }
        String rest = location.substring(start.length());
        // A prefix ends at a whole name, so "//db" allows neither "//db2" nor "//db.example.com".
        boolean wholeName = rest.isEmpty() || start.endsWith("/") || start.endsWith(":") || rest.startsWith("/");
        return wholeName && PLAIN.matcher(rest).matches() && !rest.contains("..");
    }

    /** What comes before a URL's options. */
    private static String location(String url) {
        return url.split("[?;]", 2)[0];
    }
}
