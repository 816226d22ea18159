package dev.asterism.formats.chunk;

import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/** Kinds of text that are not CSV, known by how they begin. */
public enum TextKind {
    JSON("JSON; use read_json or FORMAT json", "(\\[\\s*)?\\{\\s*(\"([^\"\\\\]|\\\\.)*\"\\s*:|}\\s*[,\\]{]).*"),
    MARKUP("XML or HTML, which cannot be read; save its table as CSV", "(?i)<(\\?xml|!doctype|html|table)\\b.*"),
    PDF("a PDF document, which cannot be read", "%PDF-\\d.*");

    /** How many characters {@link #of} needs. */
    public static final int LENGTH = 256;

    private final String description;
    private final Pattern start;

    TextKind(String description, String start) {
        this.description = description;
        this.start = Pattern.compile("\\s*" + start, Pattern.DOTALL);
    }

    /** The kind of a file that is not of another {@link FileSignature}. */
    public static Optional<TextKind> of(InputFile file, WorkContext context) {
        try (InputStream text = new TextFile(file, StandardCharsets.UTF_8).open(0, context.unreported())) {
            return of(new String(text.readNBytes(LENGTH), StandardCharsets.UTF_8));
        } catch (IOException failure) {
            throw InputFile.unreadable(file.name(), failure);
        }
    }

    public static Optional<TextKind> of(String start) {
        return Arrays.stream(values())
                .filter(kind -> kind.start.matcher(start).matches())
                .findFirst();
    }

    public AsterismException isNotCsv(InputFile file) {
        return new AsterismException(SqlState.FEATURE_NOT_SUPPORTED, file.name() + " is " + description);
    }
}
