package dev.asterism.formats.csv;

import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.spelling.DateOrder;
import dev.asterism.formats.spelling.DecimalMark;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about CSV files. Whatever is null or {@code UNKNOWN} is detected.
 *
 * @param skip how many lines stand above the table
 * @param nullText the unquoted field that means NULL
 * @param encoding a byte-order mark overrides it
 * @param allText whether inferred columns are all text
 * @param keepsBlankRows whether a line of nothing but delimiters is a row
 */
record CsvOptions(
        @Nullable Boolean header,
        @Nullable Byte delimiter,
        @Nullable Integer quote,
        @Nullable Byte escape,
        @Nullable Integer skip,
        @Nullable String nullText,
        @Nullable Charset encoding,
        DateOrder dateOrder,
        DecimalMark decimalMark,
        boolean allText,
        boolean keepsBlankRows) {

    static CsvOptions of(FileOptions given) {
        given.allowOnly(
                "reading CSV",
                "FORMAT",
                "HEADER",
                "DELIMITER",
                "QUOTE",
                "ESCAPE",
                "SKIP",
                "NULL",
                "ENCODING",
                "DATE_ORDER",
                "DECIMAL_SEPARATOR",
                "ALL_VARCHAR",
                "KEEP_BLANK_ROWS",
                "COMPRESSION");
        // The first bytes tell the compression, so the option is only checked.
        given.choice("COMPRESSION", List.of(Compression.values()));
        CsvOptions options = new CsvOptions(
                given.flag("HEADER").orElse(null),
                given.character("DELIMITER").orElse(null),
                given.text("QUOTE")
                        .map(text -> text.isEmpty()
                                ? Dialect.NO_QUOTE
                                : (int) given.character("QUOTE").orElseThrow())
                        .orElse(null),
                given.text("ESCAPE")
                        .filter(text -> !text.isEmpty())
                        .flatMap(text -> given.character("ESCAPE"))
                        .orElse(null),
                given.count("SKIP").orElse(null),
                given.text("NULL").orElse(null),
                given.text("ENCODING").map(CsvOptions::charset).orElse(null),
                given.choice("DATE_ORDER", List.of(DateOrder.DMY, DateOrder.MDY, DateOrder.YMD))
                        .orElse(DateOrder.UNKNOWN),
                given.text("DECIMAL_SEPARATOR").map(CsvOptions::decimalMark).orElse(DecimalMark.UNKNOWN),
                given.flag("ALL_VARCHAR").orElse(false),
                given.flag("KEEP_BLANK_ROWS").orElse(false));
        if (options.delimiter != null) {
            options.check(options.dialect(options.delimiter));
        }
        return options;
    }

    /** The dialect with this delimiter, and the usual quoting unless another is given. */
    Dialect dialect(byte chosenDelimiter) {
        int chosenQuote = quote == null ? '"' : quote;
        return new Dialect(chosenDelimiter, chosenQuote, escape == null ? chosenQuote : escape);
    }

    void check(Dialect dialect) {
        if (dialect.delimiter() == dialect.quote() || dialect.delimiter() == dialect.escape()) {
            throw FileOptions.invalid("DELIMITER must differ from QUOTE and ESCAPE");
        }
        if (nullText != null
                && nullText.chars()
                        .anyMatch(c -> c == dialect.delimiter()
                                || (c == dialect.quote() && c != Dialect.NO_QUOTE)
                                || c == '\n'
                                || c == '\r')) {
            throw FileOptions.invalid("NULL must not hold the delimiter, the quote or a line end");
        }
    }

    byte[] nullBytes() {
        return Objects.requireNonNullElse(nullText, "").getBytes(StandardCharsets.UTF_8);
    }

    private static DecimalMark decimalMark(String value) {
        return switch (value) {
            case "." -> DecimalMark.POINT;
            case "," -> DecimalMark.COMMA;
            default -> throw FileOptions.invalid("DECIMAL_SEPARATOR must be '.' or ',', not '%s'".formatted(value));
        };
    }

    private static Charset charset(String name) {
        try {
            // PostgreSQL spells the Windows code pages WIN1252 and so on.
            return Charset.forName(
                    name.replaceFirst("(?i)^win(?=\\d)", "windows-").replaceFirst("(?i)^latin-1$", "latin1"));
        } catch (IllegalArgumentException unknown) {
            throw FileOptions.invalid(
                    "unknown ENCODING '%s'; examples are 'UTF-8', 'UTF-16LE' and 'windows-1252'".formatted(name));
        }
    }
}
