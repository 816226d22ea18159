package dev.asterism.formats.csv;

import dev.asterism.formats.spelling.Spellings;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.Locale;
import java.util.Set;

/** Names the option that would mend a fault. Each piece of advice is empty, or begins with its own semicolon. */
final class Advice {
    private static final Set<String> MAYBE_NULL = Set.of("nan", "none", "-", "--", "?", ".", "missing");

    private Advice() {}

    static String useDelimiter(char delimiter) {
        return "if %s separates the fields, use DELIMITER %s"
                .formatted(Dialect.spell(delimiter), Dialect.spell(delimiter));
    }

    static String forFieldCount(String line, int found, int expected, Dialect dialect) {
        String delimiter = forDelimiter(line, expected, dialect);
        if (!delimiter.isEmpty()) {
            return delimiter;
        }
        if (line.startsWith("#")) {
            return "; if it is a comment, use COMMENT '#'";
        }
        return found > expected
                ? "; a value that holds the delimiter needs quotes, and SKIP drops lines above the table"
                : "; NULL_PADDING fills short rows, and FOOTER drops lines below the table";
    }

    static String forDelimiter(String line, int expected, Dialect dialect) {
        for (int i = 0; i < Dialect.DELIMITERS.length(); i++) {
            char other = Dialect.DELIMITERS.charAt(i);
            long count = line.chars().filter(c -> c == other).count();
            if (other != dialect.delimiter() && count > 0 && (count == expected - 1 || count == expected)) {
                return "; " + useDelimiter(other);
            }
        }
        return "";
    }

    static String forValue(String value, DataType type, boolean mayBeHeader) {
        if (type.kind().isText()) {
            return "";
        }
        if (Spellings.meansNoValue(value) || MAYBE_NULL.contains(value.toLowerCase(Locale.ROOT))) {
            return "; if that means no value, use NULL '%s'".formatted(value);
        }
        if ((type.kind() == TypeKind.DATE || type.kind() == TypeKind.TIMESTAMP) && value.matches("\\d{5}([.,]\\d+)?")) {
            return "; if that is a spreadsheet's serial number, format the cells as dates and save them again";
        }
        return mayBeHeader && value.chars().noneMatch(Character::isDigit)
                ? "; if the first line names the columns, use HEADER true"
                : "";
    }
}
