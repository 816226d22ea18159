package dev.asterism.formats.spelling;

import dev.asterism.formats.file.FileOptions;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about the values in files. Whatever is null or {@code UNKNOWN} is detected.
 *
 * @param nullText the unquoted field that means NULL
 * @param allText whether inferred columns are all text
 */
public record ValueOptions(@Nullable String nullText, DateOrder dateOrder, DecimalMark decimalMark, boolean allText) {
    public static ValueOptions of(FileOptions given) {
        return new ValueOptions(
                given.text("NULL").orElse(null),
                given.choice("DATE_ORDER", List.of(DateOrder.DMY, DateOrder.MDY, DateOrder.YMD))
                        .orElse(DateOrder.UNKNOWN),
                given.text("DECIMAL_SEPARATOR").map(ValueOptions::decimalMark).orElse(DecimalMark.UNKNOWN),
                given.flag("ALL_VARCHAR").orElse(false));
    }

    /** Whether the usual words for NULL mean it. */
    public boolean guessesNulls() {
        return nullText == null;
    }

    public byte[] nullBytes() {
        return Objects.requireNonNullElse(nullText, "").getBytes(StandardCharsets.UTF_8);
    }

    private static DecimalMark decimalMark(String value) {
        return switch (value) {
            case "." -> DecimalMark.POINT;
            case "," -> DecimalMark.COMMA;
            default -> throw FileOptions.invalid("DECIMAL_SEPARATOR must be '.' or ',', not '%s'".formatted(value));
        };
    }
}
