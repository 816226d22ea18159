package dev.asterism.compat.script;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A parsed sqllogictest script. */
public record Script(String name, List<Step> steps) {

    /** The project's own scripts: every {@code .slt} file in the resource folder {@code sql}. */
    public static List<Script> all() throws IOException, URISyntaxException {
        try (Stream<Path> files =
                Files.list(Path.of(Script.class.getResource("/sql").toURI()))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".slt"))
                    .sorted()
                    .map(Script::named)
                    .toList();
        }
    }

    /** The scripts whose names start as {@code -Dscript} says; without it, all. */
    static List<Script> picked() throws IOException, URISyntaxException {
        return all().stream()
                .filter(script -> Arrays.stream(System.getProperty("script", "").split(",", -1))
                        .anyMatch(script.name()::startsWith))
                .toList();
    }

    public static Script named(String name) {
        return named(name, condition -> false);
    }

    static Script named(String name, Predicate<String> excludes) {
        return parse(name, resource("/sql/" + name), excludes);
    }

    public static String resource(String path) {
        try (InputStream in = Objects.requireNonNull(Script.class.getResourceAsStream(path), path)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Parses a script, without the records that have a {@code skipif} or {@code onlyif} line which excludes them. */
    public static Script parse(String name, String text, Predicate<String> excludes) {
        List<String> lines = text.lines().toList();
        List<Step> steps = new ArrayList<>();
        boolean excluded = false;
        int next = 0;
        while (next < lines.size()) {
            String line = lines.get(next++);
            if (line.startsWith("skipif") || line.startsWith("onlyif")) {
                excluded |= excludes.test(line);
            } else if (!line.isBlank() && !line.startsWith("#") && !line.startsWith("hash-threshold")) {
                int start = next;
                while (next < lines.size() && !lines.get(next).isEmpty()) {
                    next++;
                }
                if (!excluded) {
                    steps.add(step(name + ":" + start, line, lines.subList(start, next)));
                }
                excluded = false;
            }
        }
        return new Script(name, steps);
    }

    private static Step step(String place, String header, List<String> body) {
        List<String> words = List.of(header.strip().split(" +"));
        int divider = body.contains("----") ? body.indexOf("----") : body.size();
        String sql = String.join("\n", body.subList(0, divider));
        String third = words.size() > 2 ? words.get(2) : "";
        if (header.startsWith("statement ok")) {
            return new Step.Command(place, sql);
        }
        if (header.startsWith("statement error")) {
            return new Step.Refusal(place, sql, third);
        }
        if (words.get(0).equals("query") && words.size() > 1 && words.get(1).matches("[IRT]+")) {
            Step.Order order = third.isEmpty() ? Step.Order.NOSORT : Step.Order.valueOf(third.toUpperCase(Locale.ROOT));
            List<String> expected = List.copyOf(body.subList(Math.min(divider + 1, body.size()), body.size()));
            return new Step.Select(place, sql, words.get(1), order, expected);
        }
        throw new IllegalArgumentException(place + ": not a sqllogictest record: " + header);
    }

    @Override
    public String toString() {
        return name;
    }
}
