package dev.asterism.benchmarks.suite;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** One query of a suite. */
public record Query(String name, String sql) {

    /** Reads {@code FOLDER/NAME.sql} from the class path, without its comment lines or a final semicolon. */
    static Query read(String folder, String name) {
        String resource = "/" + folder + "/" + name + ".sql";
        try (InputStream in = Objects.requireNonNull(Query.class.getResourceAsStream(resource), resource)) {
            String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
            return new Query(name, text.replaceAll("(?m)--.*$|;\\s*\\z", "").strip());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
