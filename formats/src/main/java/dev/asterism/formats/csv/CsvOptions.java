package dev.asterism.formats.csv;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a CSV file is written.
 *
 * @param quote {@link #NO_QUOTE} when fields are never quoted
 * @param escape what makes a quote literal inside quotes; doubling it always does
 * @param nullText the unquoted field that means NULL
 * @param encoding a byte-order mark overrides it
 */
public record CsvOptions(
        Header header, byte delimiter, int quote, int escape, String nullText, Charset encoding, DateOrder dateOrder) {
    /** Equal to no byte. */
    public static final int NO_QUOTE = 256;

    private static final List<String> NAMES =
            List.of("FORMAT", "HEADER", "DELIMITER", "QUOTE", "ESCAPE", "NULL", "ENCODING", "DATE_ORDER");

    /** Whether the first line names the columns. */
    public enum Header {
        PRESENT,
        ABSENT,
        /** It does if it spells their names. */
        DETECT
    }

    /** Reads the options of a {@code COPY}, by their upper-case names. */
    public static CsvOptions of(Map<String, String> options) {
        for (String name : options.keySet()) {
            if (!NAMES.contains(name)) {
                throw new AsterismException(
                        SqlState.SYNTAX_ERROR,
                        "unknown CSV option %s; the options are %s".formatted(name, String.join(", ", NAMES)));
            }
        }
        byte delimiter = character("DELIMITER", options.getOrDefault("DELIMITER", ","));
        String quoteText = options.getOrDefault("QUOTE", "\"");
        int quote = quoteText.isEmpty() ? NO_QUOTE : character("QUOTE", quoteText);
        String escapeText = options.getOrDefault("ESCAPE", "");
        int escape = escapeText.isEmpty() ? quote : character("ESCAPE", escapeText);
        String nullText = options.getOrDefault("NULL", "");
        if (delimiter == quote || delimiter == escape) {
            throw invalid("DELIMITER must differ from QUOTE and ESCAPE");
        }
        if (nullText.chars().anyMatch(c -> c == delimiter || (c == quote && c != NO_QUOTE) || c == '\n' || c == '\r')) {
            throw invalid("NULL must not hold the delimiter, the quote or a line end");
        }
        Charset encoding = charset(options.getOrDefault("ENCODING", "UTF-8"));
        return new CsvOptions(
                header(options.get("HEADER")),
                delimiter,
                quote,
                escape,
                nullText,
                encoding,
                dateOrder(options.get("DATE_ORDER")));
    }

    private static DateOrder dateOrder(@Nullable String value) {
        if (value == null) {
            return DateOrder.UNKNOWN;
        }
        return switch (value.toUpperCase(Locale.ROOT)) {
            case "DMY" -> DateOrder.DMY;
            case "MDY" -> DateOrder.MDY;
            default -> throw invalid("DATE_ORDER must be 'DMY' or 'MDY', not '%s'".formatted(value));
        };
    }

    private static Header header(@Nullable String value) {
        if (value == null) {
            return Header.DETECT;
        }
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "", "true", "on", "1" -> Header.PRESENT;
            case "false", "off", "0" -> Header.ABSENT;
            default -> throw invalid("HEADER must be true or false, not '%s'".formatted(value));
        };
    }

    private static byte character(String option, String value) {
        if (value.equals("\\t")) {
            return '\t';
        }
        if (value.length() != 1 || value.charAt(0) > 127 || "\r\n\0".contains(value)) {
            throw invalid("%s must be one ASCII character, and no line end, not '%s'".formatted(option, value));
        }
        return (byte) value.charAt(0);
    }

    private static Charset charset(String name) {
        try {
            // PostgreSQL spells the Windows code pages WIN1252 and so on.
            return Charset.forName(name.replaceFirst("(?i)^win(?=\\d)", "windows-"));
        } catch (IllegalArgumentException unknown) {
            throw invalid("unknown ENCODING '%s'; examples are 'UTF-8', 'UTF-16LE' and 'windows-1252'".formatted(name));
        }
    }

    private static AsterismException invalid(String message) {
        return new AsterismException(SqlState.INVALID_PARAMETER_VALUE, message);
    }
}
