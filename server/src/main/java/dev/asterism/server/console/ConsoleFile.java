package dev.asterism.server.console;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One of the console's static files, which hold no data and so need no login. */
public final class ConsoleFile {
    private static final Pattern PATH = Pattern.compile("/console/([a-z-]+\\.(html|css|js|svg))");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

    private final URL resource;
    private final String contentType;

    private ConsoleFile(URL resource, String contentType) {
        this.resource = resource;
        this.contentType = contentType;
    }

    public static @Nullable ConsoleFile at(String path) {
        Matcher file = PATH.matcher(path.equals("/") ? "/console/index.html" : path);
        URL resource = file.matches() ? ConsoleFile.class.getResource(file.group(1)) : null;
        return resource == null ? null : new ConsoleFile(resource, TYPES.get(file.group(2)) + ";charset=utf-8");
    }

    public String contentType() {
        return contentType;
    }

    public byte[] read() throws IOException {
        try (InputStream content = resource.openStream()) {
            return content.readAllBytes();
        }
    }
}
