package dev.asterism.benchmarks.startup;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Starts each program in turn, and takes the median time from its start to its end. */
@Command(
        name = "startup",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description = "Times SELECT 1 in a new process: the launcher, the bare jar, and a JVM with DuckDB's driver.")
public final class StartupBenchmark implements Callable<Integer> {
    private static final String QUERY = "SELECT 1";

    @Option(names = "--root", description = "The checkout.")
    private Path root = Path.of("");

    @Option(names = "--runs", description = "Timed runs of each, after one that is not.")
    private int runs = 9;

    @Override
    public Integer call() throws IOException, InterruptedException, URISyntaxException, SQLException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String duckDbPath = location(FirstAnswer.class)
                + File.pathSeparator
                + location(DriverManager.getDriver("jdbc:duckdb:").getClass());
        Map<String, List<String>> programs = new LinkedHashMap<>();
        programs.put(
                "DuckDB's driver",
                List.of(java, "-cp", duckDbPath, FirstAnswer.class.getName(), "jdbc:duckdb:", QUERY));
        programs.put(
                "bin/asterism",
                List.of(root.resolve("bin/asterism").toString(), "sql", "jdbc:asterism:mem:", "-c", QUERY));
        programs.put(
                "java -jar asterism.jar",
                List.of(
                        java,
                        "-jar",
                        root.resolve("server/target/asterism.jar").toString(),
                        "sql",
                        "jdbc:asterism:mem:",
                        "-c",
                        QUERY));

        List<String> names = List.copyOf(programs.keySet());
        double[][] millis = new double[names.size()][Math.max(1, runs)];
        for (List<String> program : programs.values()) {
            time(program);
        }
        for (int run = 0; run < millis[0].length; run++) {
            int index = 0;
            for (List<String> program : programs.values()) {
                millis[index++][run] = time(program);
            }
        }
        for (int index = 0; index < names.size(); index++) {
            System.out.printf(
                    Locale.ROOT,
                    "%-24s %6.0f ms  %.2f%n",
                    names.get(index),
                    median(millis[index]),
                    median(millis[index]) / median(millis[0]));
        }
        return 0;
    }

    private static double time(List<String> program) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(program).redirectErrorStream(true);
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        command.environment().remove("JAVA_OPTS");
        long start = System.nanoTime();
        Process process = command.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0
                || output.lines().noneMatch(line -> line.strip().equals("1"))) {
            throw new IOException(program.get(0) + " gave no answer: " + output);
        }
        return (double) (System.nanoTime() - start) / 1e6;
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }

    private static Path location(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
