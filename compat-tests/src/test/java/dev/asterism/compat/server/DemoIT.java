package dev.asterism.compat.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.Sql;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The packaged demo serves its database, and the jar holds every file that the console asks for. */
class DemoIT {
    private static final Pattern CONSOLE = Pattern.compile("Console: http://(127.0.0.1:\\d+)/\\R");
    /** In the page, and in its scripts' imports. */
    private static final Pattern REFERENCE = Pattern.compile("(?:\"console|'\\.)/([\\w/-]+\\.(?:js|css|svg))");

    @Test
    @Timeout(180)
    void theDemoServesItsStarAndTheWholeConsole(@TempDir Path folder) throws Exception {
        Path log = folder.resolve("log");
        Process demo = ServerProcess.launcher(
                        "demo", "--scale=0.002", "--data=" + folder.resolve("data"), "--serve", "--port=0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            while (demo.isAlive() && !Files.readString(log).contains("Login: ")) {
                Thread.sleep(100);
            }
            Matcher console = CONSOLE.matcher(Files.readString(log));
            assertThat(console.find()).as(Files.readString(log)).isTrue();
            try (Connection connection = DriverManager.getConnection("jdbc:asterism://" + console.group(1))) {
                assertThat(Sql.value(connection, "SELECT count(*) FROM sales"))
                        .isEqualTo(Sql.value(connection, "SELECT sum(order_lines) FROM monthly_sales"));
            }
            Set<String> files = new HashSet<>();
            fetch("http://" + console.group(1) + "/console/", "index.html", files);
            assertThat(files).contains("lib/codemirror.js", "lib/chart.js", "pivot.js");
        } finally {
            demo.destroy();
            demo.waitFor();
        }
    }

    /** Fetches a file and all that it refers to. A missing one throws. */
    private static void fetch(String base, String name, Set<String> seen) throws IOException {
        if (seen.add(name)) {
            try (InputStream content = URI.create(base + name).toURL().openStream()) {
                Matcher reference = REFERENCE.matcher(new String(content.readAllBytes(), StandardCharsets.UTF_8));
                while (!name.startsWith("lib/") && reference.find()) {
                    fetch(base, reference.group(1), seen);
                }
            }
        }
    }
}
