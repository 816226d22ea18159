package dev.asterism.benchmarks.soak;

import dev.asterism.server.cli.Main;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A server process on loopback, with logins, over a database in a temporary folder. */
final class SoakedServer implements AutoCloseable {
    private static final String USER = "soak";
    private static final Pattern LISTENING = Pattern.compile("Listening on jdbc:asterism://127.0.0.1:(\\d+)\\R");
    private static final Pattern LIVE_BYTES = Pattern.compile("(?m)^Total +\\d+ +(\\d+)");

    private final String password = UUID.randomUUID().toString();
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Path folder = Files.createTempDirectory("asterism-soak");
    private final Path data = folder.resolve("data");
    private final Path log = folder.resolve("log");
    private final Process process;
    private final int port;

    SoakedServer(String heap) throws IOException, InterruptedException {
        Path users = folder.resolve("users");
        Path typed = Files.writeString(folder.resolve("password"), password);
        asterism("user", "add", USER, "read-write", "--users=" + users)
                .redirectInput(typed.toFile())
                .start()
                .waitFor();
        ProcessBuilder serve = asterism("serve", "--data=" + data, "--users=" + users, "--host=127.0.0.1", "--port=0");
        serve.command().add(1, "-Xmx" + heap);
        process = serve.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        port = awaitPort();
    }

    private static ProcessBuilder asterism(String... arguments) {
        ProcessBuilder command =
                new ProcessBuilder(tool("java"), "-cp", System.getProperty("java.class.path"), Main.class.getName());
        command.command().addAll(List.of(arguments));
        return command;
    }

    private static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    private int awaitPort() throws IOException, InterruptedException {
        while (process.isAlive()) {
            Matcher listening = LISTENING.matcher(Files.readString(log));
            if (listening.find()) {
                return Integer.parseInt(listening.group(1));
            }
            Thread.sleep(50);
        }
        throw new IOException("The server did not start: " + Files.readString(log));
    }

    int port() {
        return port;
    }

    Connection connect() throws SQLException {
        return connect(port);
    }

    Connection connect(int relayPort) throws SQLException {
        return DriverManager.getConnection("jdbc:asterism://127.0.0.1:" + relayPort, USER, password);
    }

    Connection connectByAvatica() throws SQLException {
        return DriverManager.getConnection(
                "jdbc:avatica:remote:url=http://127.0.0.1:" + port + ";serialization=protobuf", USER, password);
    }

    Map<String, Double> metrics() throws IOException, InterruptedException {
        String login = Base64.getEncoder().encodeToString((USER + ":" + password).getBytes(StandardCharsets.UTF_8));
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/metrics"))
                .header("Authorization", "Basic " + login)
                .build();
        return http.send(request, HttpResponse.BodyHandlers.ofString())
                .body()
                .lines()
                .filter(line -> !line.startsWith("#"))
                .collect(Collectors.toMap(
                        line -> line.substring(0, line.lastIndexOf(' ')),
                        line -> Double.valueOf(line.substring(line.lastIndexOf(' ') + 1))));
    }

    /** Counted by a full collection, whose pause the clients feel. */
    long liveHeapBytes() throws IOException {
        Process histogram = new ProcessBuilder(tool("jcmd"), Long.toString(process.pid()), "GC.class_histogram")
                .redirectErrorStream(true)
                .start();
        String output = new String(histogram.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        Matcher total = LIVE_BYTES.matcher(output);
        if (!total.find()) {
            throw new IOException("jcmd could not measure the heap: " + output + Files.readString(log));
        }
        return Long.parseLong(total.group(1));
    }

    long diskBytes() {
        return bytesOf(data.toFile());
    }

    /** A file that goes meanwhile counts as empty. */
    private static long bytesOf(File file) {
        File[] children = file.listFiles();
        return children == null
                ? file.length()
                : Arrays.stream(children).mapToLong(SoakedServer::bytesOf).sum();
    }

    /** Stops it as an operator would, and returns what is amiss in its exit, its log and its files. */
    List<String> stopAndCheck() throws IOException, InterruptedException {
        List<String> problems = new ArrayList<>();
        process.destroy();
        if (!process.waitFor(1, TimeUnit.MINUTES) || process.exitValue() != 0) {
            problems.add("the server did not stop cleanly");
        }
        Files.readAllLines(log).stream()
                .filter(line -> line.matches(".*(ERROR|Exception|Error).*"))
                .forEach(line -> problems.add("the server logged: " + line));
        StringWriter report = new StringWriter();
        if (Main.run(new PrintWriter(report), new PrintWriter(report), "check", data.toString()) != 0) {
            problems.add("check found damage: " + report);
        }
        return problems;
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
