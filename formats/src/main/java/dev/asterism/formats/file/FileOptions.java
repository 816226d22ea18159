package dev.asterism.formats.file;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The options of {@code COPY} or of a function that reads files, by their upper-case names.
 *
 * @param handled the names that a caller has seen to, which are options too
 */
public record FileOptions(Map<String, String> values, List<String> handled) {
    private static final Map<String, String> OTHER_NAMES =
            Map.of("DELIM", "DELIMITER", "SEP", "DELIMITER", "NULLSTR", "NULL", "CODEC", "COMPRESSION");

    /** Takes names in any case, and DuckDB's names for some. */
    public static FileOptions of(Map<String, String> given) {
        Map<String, String> values = new TreeMap<>();
        given.forEach((written, value) -> {
            String name = written.toUpperCase(Locale.ROOT);
            if (values.put(OTHER_NAMES.getOrDefault(name, name), value) != null) {
                throw new AsterismException(SqlState.SYNTAX_ERROR, "option %s is given twice".formatted(name));
            }
        });
        return new FileOptions(Collections.unmodifiableMap(values), List.of());
    }

    public FileOptions without(String name) {
        Map<String, String> rest = new TreeMap<>(values);
        rest.remove(name);
        return new FileOptions(
                Collections.unmodifiableMap(rest),
                Stream.concat(Stream.of(name), handled.stream()).toList());
    }

    /** Refuses any other option; {@code purpose} is such as "reading CSV". */
    public void allowOnly(String purpose, String... names) {
        for (String name : values.keySet()) {
            if (!List.of(names).contains(name)) {
                throw new AsterismException(
                        SqlState.SYNTAX_ERROR,
                        "%s is no option for %s; the options are %s"
                                .formatted(
                                        name,
                                        purpose,
                                        Stream.concat(Stream.of(names), handled.stream())
                                                .distinct()
                                                .collect(Collectors.joining(", "))));
            }
        }
    }

    public Optional<String> text(String name) {
        return Optional.ofNullable(values.get(name));
    }

    public Optional<Boolean> flag(String name) {
        return text(name).map(value -> switch (value.toLowerCase(Locale.ROOT)) {
            case "", "true", "on", "1" -> true;
            case "false", "off", "0" -> false;
            default -> throw invalid("%s must be true or false, not '%s'".formatted(name, value));
        });
    }

    public Optional<Integer> count(String name) {
        return text(name).map(value -> {
            if (!value.matches("\\d{1,9}")) {
                throw invalid("%s must be a whole number, not '%s'".formatted(name, value));
            }
            return Integer.valueOf(value);
        });
    }

    /** One ASCII character; a backslash and a t stand for a tab. */
    public Optional<Byte> character(String name) {
        return text(name).map(written -> {
            String value = written.equals("\\t") ? "\t" : written;
            if (value.length() != 1 || value.charAt(0) > 127 || "\r\n\0".contains(value)) {
                throw invalid("%s must be one ASCII character, and no line end, not '%s'".formatted(name, value));
            }
            return (byte) value.charAt(0);
        });
    }

    /** One of the choices, by its name in any case. */
    public <E extends Enum<E>> Optional<E> choice(String name, List<E> choices) {
        return text(name)
                .map(value -> choices.stream()
                        .filter(choice -> choice.name().equalsIgnoreCase(value))
                        .findFirst()
                        .orElseThrow(() -> invalid("%s must be one of %s, not '%s'"
                                .formatted(
                                        name,
                                        choices.stream().map(Enum::name).collect(Collectors.joining(", ")),
                                        value))));
    }

    public static AsterismException invalid(String message) {
        return new AsterismException(SqlState.INVALID_PARAMETER_VALUE, message);
    }
}
