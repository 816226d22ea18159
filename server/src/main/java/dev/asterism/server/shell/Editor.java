package dev.asterism.server.shell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The person's own text editor, for {@code \e}. */
public record Editor(String command) {
    public static Editor ofEnvironment() {
        return new Editor(Stream.of("VISUAL", "EDITOR")
                .map(System::getenv)
                .filter(chosen -> chosen != null && !chosen.isBlank())
                .findFirst()
                .orElse("vi"));
    }

    /** The text as it was saved; empty if the person changed nothing. */
    String edit(String text) throws IOException {
        Path file = Files.createTempFile("asterism", ".sql");
        try {
            return edit(Files.writeString(file, text + "\n"));
        } finally {
            Files.deleteIfExists(file);
        }
    }

    String edit(Path file) throws IOException {
        String before = textOf(file);
        List<String> words = new ArrayList<>(List.of(command.strip().split("\\s+")));
        words.add(file.toAbsolutePath().toString());
        int status =
                new ProcessBuilder(words).inheritIO().start().onExit().join().exitValue();
        if (status != 0) {
            throw new IOException("The editor ended with status " + status);
        }
        String after = textOf(file);
        return after.equals(before) ? "" : after.stripTrailing();
    }

    private static String textOf(Path file) throws IOException {
        return Files.exists(file) ? Files.readString(file) : "";
    }
}
