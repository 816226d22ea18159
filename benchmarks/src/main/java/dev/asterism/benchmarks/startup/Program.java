package dev.asterism.benchmarks.startup;

import dev.asterism.benchmarks.suite.Query;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A process that answers queries, and the times of its runs from start to end. */
final class Program {
    private final List<String> command;
    private final UnaryOperator<List<String>> rowCounts;
    private final List<Double> millis = new ArrayList<>();

    private Program(List<String> command, UnaryOperator<List<String>> rowCounts) {
        this.command = command;
        this.rowCounts = rowCounts;
    }

    /** A JVM with no flags, and with only a driver and {@link FirstAnswer} on its class path. */
    static Program embedding(Path driver, String url, List<Query> queries) throws URISyntaxException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                driver + File.pathSeparator + location(FirstAnswer.class),
                FirstAnswer.class.getName(),
                url));
        queries.forEach(query -> command.add(query.sql()));
        return new Program(command, lines -> lines);
    }

    static Program launcher(Path launcher, String url, Query query) {
        return new Program(
                List.of(launcher.toString(), "sql", url, "--format", "csv", "-c", query.sql()),
                lines -> List.of(Integer.toString(lines.size() - 1)));
    }

    /** The jar or folder that a class came from. */
    static Path location(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    /** Returns the number of rows of each answer. */
    List<String> run() throws IOException, InterruptedException {
        Path errors = Files.createTempFile("startup", ".txt");
        try {
            ProcessBuilder builder = new ProcessBuilder(command).redirectError(errors.toFile());
            builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
            builder.environment().remove("JAVA_OPTS");
            long start = System.nanoTime();
            Process process = builder.start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.waitFor() != 0) {
                throw new IOException(command.get(0) + " failed: " + Files.readString(errors));
            }
            millis.add((double) (System.nanoTime() - start) / 1e6);
            return rowCounts.apply(output.lines().toList());
        } finally {
            Files.delete(errors);
        }
    }

    /** Of all runs but the first, which fills the system's caches and the launcher's. */
    double medianMillis() {
        List<Double> sorted = millis.stream().skip(1).sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
}
