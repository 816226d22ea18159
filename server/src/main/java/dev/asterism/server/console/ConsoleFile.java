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
    private static final Pattern PATH = Pattern.compile("/console/((?:lib/)?[a-z-]+\\.(html|css|js|svg))");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

    // The versions are those of the parent's pom. The server's pom lists the same files, to keep them in the jar.
    private static final String EDITOR = "/META-INF/resources/webjars/codemirror/5.65.19/";
    private static final String CHARTS = "/META-INF/resources/webjars/chart.js/4.4.9/";
    private static final Map<String, String> LIBRARIES = Map.of(
            "lib/codemirror.js", EDITOR + "lib/codemirror.js",
            "lib/codemirror.css", EDITOR + "lib/codemirror.css",
            "lib/sql-mode.js", EDITOR + "mode/sql/sql.js",
            "lib/show-hint.js", EDITOR + "addon/hint/show-hint.js",
            "lib/placeholder.js", EDITOR + "addon/display/placeholder.js",
            "lib/matchbrackets.js", EDITOR + "addon/edit/matchbrackets.js",
            "lib/chart.js", CHARTS + "dist/chart.umd.js");

    private final URL resource;
    private final String contentType;

    private ConsoleFile(URL resource, String contentType) {
        this.resource = resource;
        this.contentType = contentType;
    }

    public static @Nullable ConsoleFile at(String path) {
        Matcher file = PATH.matcher(path.equals("/") ? "/console/index.html" : path);
        URL resource = file.matches()
                ? ConsoleFile.class.getResource(LIBRARIES.getOrDefault(file.group(1), file.group(1)))
                : null;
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
