package dev.asterism.packaging;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** The classes that a new JVM initializes for {@link FirstQuery}, in order, by their internal names. */
record FirstClasses(List<String> all) {
    /** The JVM's own generated classes have other characters in their names. */
    private static final Pattern INITIALIZED = Pattern.compile("Initializing '([\\w/$]+)'");

    /** Runs the program on a jar. A JVM that does not log as HotSpot does gives no classes. */
    static FirstClasses observe(Path jar) throws IOException, InterruptedException, URISyntaxException {
        Path folder = Files.createTempDirectory(jar.toAbsolutePath().getParent(), "first-query");
        try {
            run(jar, folder, "make");
            return new FirstClasses(INITIALIZED
                    .matcher(run(jar, folder, "ask"))
                    .results()
                    .map(found -> found.group(1))
                    .toList());
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    /** Those that are needed once the database is open. */
    List<String> ofQuery() {
        return all.subList(all.indexOf(Type.getInternalName(FirstQuery.Asking.class)) + 1, all.size());
    }

    private static String run(Path jar, Path folder, String step)
            throws IOException, InterruptedException, URISyntaxException {
        Path program = Path.of(FirstQuery.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+IgnoreUnrecognizedVMOptions",
                        "-XX:TieredStopAtLevel=1",
                        "-Xlog:class+init",
                        "-cp",
                        jar.toAbsolutePath() + File.pathSeparator + program,
                        FirstQuery.class.getName(),
                        "data",
                        step)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException("The jar fails its first query:\n"
                    + output.lines().filter(line -> !line.startsWith("[")).collect(Collectors.joining("\n")));
        }
        return output;
    }
}
