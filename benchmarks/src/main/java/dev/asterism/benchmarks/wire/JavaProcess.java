package dev.asterism.benchmarks.wire;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Another JVM with this one's class path. */
final class JavaProcess implements AutoCloseable {
    private final Process process;
    private final BufferedReader output;

    /** The arguments are JVM flags, a main class and its own arguments. */
    JavaProcess(String... arguments) throws IOException {
        ProcessBuilder command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"));
        command.command().addAll(List.of(arguments));
        process = command.redirectErrorStream(true).start();
        output = process.inputReader(StandardCharsets.UTF_8);
    }

    /** The first group of the next line of output that has a pattern. */
    String await(String regex) throws IOException {
        StringBuilder skipped = new StringBuilder();
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            Matcher found = Pattern.compile(regex).matcher(line);
            if (found.find()) {
                return found.group(1);
            }
            skipped.append('\n').append(line);
        }
        throw new IOException("A process ended early:" + skipped);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
