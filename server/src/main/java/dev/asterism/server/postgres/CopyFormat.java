package dev.asterism.server.postgres;

import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.error.SqlErrors;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** How {@code COPY} spells values on their way to a client: PostgreSQL's options, with its defaults. */
final class CopyFormat {
    private static final Set<String> TEXT_OPTIONS = Set.of("format", "header", "delimiter", "null", "encoding");
    private static final Set<String> CSV_OPTIONS = Set.of("quote", "escape", "force_quote");
    private static final String CONTROLS = "\b\f\n\r\t\u000B";
    private static final String CONTROL_LETTERS = "bfnrtv";
    private static final byte[] END_MARK = {'\\', '.'};

    private final Map<String, String> options;
    private final boolean csv;
    private final byte delimiter;
    private final byte quote;
    private final byte escape;
    private final byte[] nullText;
    private final boolean header;

    /** The bytes that need an escape or quotes. */
    private final boolean[] special = new boolean[256];

    /** The options are those of the statement, by names in lower case. */
    CopyFormat(Map<String, String> options) throws SQLException {
        this.options = options;
        String format = options.getOrDefault("format", "text").toLowerCase(Locale.ROOT);
        if (!format.matches("text|csv|binary")) {
            throw SqlErrors.unsupported("COPY TO STDOUT with FORMAT " + States.quote(format));
        }
        csv = format.equals("csv");
        for (String name : options.keySet()) {
            if (binary()
                    ? !name.equals("format")
                    : !TEXT_OPTIONS.contains(name) && !(csv && CSV_OPTIONS.contains(name))) {
                throw SqlErrors.unsupported("COPY's option %s with FORMAT %s".formatted(States.quote(name), format));
            }
        }
        if (!options.getOrDefault("encoding", "utf8").matches("(?i)utf-?8|unicode")) {
            throw SqlErrors.unsupported("COPY TO STDOUT in an encoding other than UTF8");
        }
        delimiter = character("delimiter", csv ? ',' : '\t');
        quote = character("quote", '"');
        escape = character("escape", quote);
        header = flag("header");
        String spelledNull = options.getOrDefault("null", csv ? "" : "\\N");
        nullText = spelledNull.getBytes(StandardCharsets.UTF_8);
        String marks = csv ? "\n\r" + (char) quote : CONTROLS + "\\";
        boolean reserved =
                csv ? delimiter == quote : String.valueOf((char) delimiter).matches("[\\\\.a-z0-9]");
        if (reserved
                || spelledNull
                        .chars()
                        .anyMatch(
                                each -> each == delimiter || each == '\n' || each == '\r' || (csv && each == quote))) {
            throw SqlErrors.invalidArgument("with this DELIMITER, QUOTE and NULL, the rows could not be read back");
        }
        (marks + (char) delimiter).chars().forEach(mark -> special[mark] = true);
    }

    static boolean isBinary(Map<String, String> options) {
        return "binary".equalsIgnoreCase(options.get("format"));
    }

    private byte character(String name, int usual) throws SQLException {
        String given = options.getOrDefault(name, Character.toString(usual));
        if (!given.matches("[\\x01-\\x7F&&[^\r\n]]")) {
            throw SqlErrors.invalidArgument(
                    name.toUpperCase(Locale.ROOT) + " must be one ASCII character, and no line end");
        }
        return (byte) given.charAt(0);
    }

    private boolean flag(String name) throws SQLException {
        String given = options.getOrDefault(name, "false");
        if (!given.matches("(?i)true|on|1|false|off|0")) {
            throw SqlErrors.invalidArgument(name.toUpperCase(Locale.ROOT) + " must be true or false");
        }
        return given.matches("(?i)true|on|1");
    }

    boolean binary() {
        return isBinary(options);
    }

    boolean header() {
        return header;
    }

    /** For each column, whether {@code FORCE_QUOTE} names it. */
    List<Boolean> alwaysQuoted(List<ResultColumn> columns) throws SQLException {
        String listed = options.getOrDefault("force_quote", "");
        List<String> names = listed.isEmpty() || listed.equals("*") ? List.of() : List.of(listed.split(",", -1));
        for (String name : names) {
            if (columns.stream().noneMatch(column -> column.label().equalsIgnoreCase(name))) {
                throw SqlErrors.of(
                        SqlErrors.UNDEFINED_COLUMN, "FORCE_QUOTE names " + States.quote(name) + ", which is no column");
            }
        }
        return columns.stream()
                .map(column -> listed.equals("*") || names.stream().anyMatch(column.label()::equalsIgnoreCase))
                .toList();
    }

    void writeNull(MessageWriter out) {
        out.bytes(nullText);
    }

    void endField(MessageWriter out, boolean last) {
        out.int8(last ? '\n' : delimiter);
    }

    /** Adds escapes or quotes to the value that was written from a place on, if it needs them. */
    void protect(MessageWriter out, int start, boolean alwaysQuoted, boolean aloneInRow) {
        boolean likeMark = csv && (out.equalsFrom(start, nullText) || (aloneInRow && out.equalsFrom(start, END_MARK)));
        if (!alwaysQuoted && !likeMark && !out.holdsAnyFrom(start, special)) {
            return;
        }
        byte[] value = out.takeBackFrom(start);
        if (csv) {
            out.int8(quote);
            for (byte next : value) {
                (next == quote || next == escape ? out.int8(escape) : out).int8(next);
            }
            out.int8(quote);
            return;
        }
        for (byte next : value) {
            int control = CONTROLS.indexOf(next);
            (special[next & 0xFF] ? out.int8('\\') : out).int8(control < 0 ? next : CONTROL_LETTERS.charAt(control));
        }
    }
}
